import type { Operation } from "./protocol.js";

/** Each adapter's exports are its operations. Only the one in use is loaded. */
const adapters = {
  "pdf-pincer": () => import("../engines/pdf-pincer.js"),
  tool: () => import("../engines/tool.js"),
  mcp: () => import("../engines/mcp.js"),
  programs: () => import("../engines/programs.js"),
  clawpdf: () => import("../engines/clawpdf.js"),
  "clawpdf-threads": () => import("../engines/clawpdf-threads.js"),
  liteparse: () => import("../engines/liteparse.js"),
  mupdf: () => import("../engines/mupdf.js"),
  pdfjs: () => import("../engines/pdfjs.js"),
  "pdf-inspector": () => import("../engines/pdf-inspector.js"),
};

export type AdapterName = keyof typeof adapters;
export type OperationName<Name extends AdapterName> = keyof Awaited<ReturnType<(typeof adapters)[Name]>> & string;

export async function loadOperation(adapter: string, operation: string): Promise<Operation> {
  const operations: Record<string, Operation> = await adapters[adapter as AdapterName]();
  return operations[operation] as Operation;
}
