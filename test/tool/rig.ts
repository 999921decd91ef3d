import type { PdfDocument, PdfEngine } from "pdf-pincer";
import { createPdfTool, type ExecuteOptions, type PdfTool, type PdfToolOptions } from "pdf-pincer/tool";
import type { Test } from "tap";
import { textPdf } from "../support/documents.js";
import { type ModelServerOptions, type ReceivedRequest, startModelServer } from "../support/model-server.js";

export const vendors = ["anthropic", "google", "openai"];

type RigOptions = PdfToolOptions &
  Pick<ModelServerOptions, "reply" | "tls"> & {
    /** With its fallbacks, if a list. */
    model?: string | string[];
    listed?: ModelServerOptions["models"];
    files?: Record<string, string | Buffer>;
    defaults?: object;
    providers?: object;
  };

/**
 * A tool, a loopback model that all its providers point to, and a workspace that holds `a.pdf` and `files`.
 * `local/vision` and `local/text` are models of a server that needs no key. `askInHaste` has short deadlines.
 */
export async function rig(
  t: Test,
  { model = "openai/m", reply, listed, tls, files, defaults, providers, env, ...options }: RigOptions = {},
) {
  const server = await startModelServer({ reply, models: listed, tls });
  t.teardown(() => server.close());
  const dir = t.testdir({ "a.pdf": textPdf(2), ...files });
  const [primary, ...fallbacks] = [model].flat();
  const models = [
    { id: "vision", input: ["text", "image"] },
    { id: "text", input: ["text"] },
  ];
  const config = {
    agents: { defaults: { pdfModel: { primary, fallbacks }, pdfMaxRetries: 0, ...defaults } },
    models: { providers: { local: { baseUrl: `${server.url}/v1`, models }, ...providers } },
  };
  const toolWith = (more: PdfToolOptions) =>
    createPdfTool({ config, env: { ...server.env, ...env }, workspaceDir: dir, ...options, ...more }) as PdfTool;
  const tool = toolWith({});
  const hasty = toolWith({
    fetchTimeoutMs: 200,
    config: { ...config, agents: { defaults: { ...config.agents.defaults, pdfTimeoutMs: 200 } } },
  });
  const askInHaste = (args = {}, callOptions: ExecuteOptions = {}) =>
    hasty.execute({ pdf: "a.pdf", ...args }, callOptions);
  const ask = (args = {}, callOptions: ExecuteOptions = {}) => tool.execute({ pdf: "a.pdf", ...args }, callOptions);
  return { ask, askInHaste, tool, toolWith, dir, server, requests: server.requests };
}

/** The error that a promise rejects with. */
export const failure = (promise: Promise<unknown>) =>
  promise.then(
    () => Promise.reject(new Error("expected a rejection")),
    (error) => error,
  );

/** The numbers of the generated text pages that a text holds, in order. */
export const marksIn = (text: string) => [...text.matchAll(/MARK-(\d+)/g)].map(([, page]) => Number(page));

export const range = (first: number, last: number) =>
  Array.from({ length: last - first + 1 }, (_, index) => first + index);

export const tokensIn = (requests: ReceivedRequest[]) =>
  requests.reduce((sum, { inputTokens }) => sum + inputTokens, 0);

export const textIn = ({ content }: { content: { text?: string }[] }) =>
  content.flatMap(({ text }) => text ?? []).join("\n");

export const imagesIn = (request: ReceivedRequest) => request.parts.filter((part) => part.type === "image");

export const httpError = (status: number, message = "no", headers = {}) => ({
  status,
  body: { error: { message } },
  headers,
});

/** An engine that records what it is asked to extract. */
export function watching(engine: PdfEngine, calls: string[]) {
  return {
    async open(...args: Parameters<PdfEngine["open"]>) {
      const document = (await engine.open(...args)) as PdfDocument & { run(...args: unknown[]): unknown };
      const run = document.run.bind(document);
      document.run = (operation, ...rest) => {
        calls.push(operation === "render" ? "images" : "text");
        return run(operation, ...rest);
      };
      return document;
    },
  };
}
