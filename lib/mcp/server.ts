import {
  type CallToolResult,
  fromJsonSchema,
  type jsonSchemaValidator,
  McpServer,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { requireFromPackage } from "../package-root.js";
import type { AnyPdfTool, Progress } from "../tool/index.js";
import { shortenError } from "./stdio.js";

/** The tools check their own arguments, and accept more forms than they declare, such as `pages: 3`. */
const acceptAll: jsonSchemaValidator = {
  getValidator: () => (input) => ({ valid: true, data: input as never, errorMessage: undefined }),
};

/** `roots` is only told to the client. The tools enforce their own policy. */
export function createMcpServer(tools: readonly AnyPdfTool[], roots: readonly string[]): McpServer {
  const { name, version } = requireFromPackage<{ name: string; version: string }>("./package.json");
  const instructions = `These tools read PDFs under ${roots.join(" and ")}. A relative path starts at ${roots[0]}.`;
  const server = new McpServer({ name, version }, { instructions });
  for (const tool of tools) {
    const { label: title, description } = tool;
    const inputSchema = fromJsonSchema(tool.parameters, acceptAll);
    server.registerTool(
      tool.name,
      { title, description, inputSchema, annotations: { readOnlyHint: true } },
      (args, context) => call(tool, args, context),
    );
  }
  return server;
}

/** The SDK turns a thrown error into a result with `isError` and the message. */
async function call(tool: AnyPdfTool, args: unknown, { mcpReq }: ServerContext): Promise<CallToolResult> {
  const progressToken = mcpReq._meta?.progressToken;
  let reported = -1;
  const onProgress = ({ pagesDone, pagesTotal }: Progress) => {
    // The protocol has progress only rise, and a search may go through the pages twice.
    if (progressToken === undefined || pagesDone <= reported) return;
    reported = pagesDone;
    const params = { progressToken, progress: pagesDone, total: pagesTotal };
    // It fails only once the client has gone, which also aborts the call.
    mcpReq.notify({ method: "notifications/progress", params }).catch(() => {});
  };
  try {
    const { content, details } = await tool.execute(args, { signal: mcpReq.signal, onProgress });
    return { content, ...(details.error && { isError: true }) };
  } catch (cause) {
    throw new Error(shortenError(cause instanceof Error ? cause.message : String(cause)), { cause });
  }
}
