// POST a PDF to /extract, and get its text and what was left out as JSON. GET /stats shows the load.
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { createEngine, PdfError, type PdfErrorCode } from "pdf-pincer";

const setting = (name: string) => (process.env[name] ? Number(process.env[name]) : undefined);
const maxUploadBytes = (setting("MAX_UPLOAD_MB") ?? 25) * 2 ** 20;
const maxUploads = setting("MAX_UPLOADS") ?? 32;

const engine = await createEngine({
  workers: setting("WORKERS"),
  maxQueued: setting("MAX_QUEUED") ?? 64,
  timeoutMs: setting("TIMEOUT_MS"),
});

/** Any other `PdfError` is the document's fault, and trying again will not help. */
const statuses: Partial<Record<PdfErrorCode, number>> = { overloaded: 429, crashed: 500, page_range: 400 };

let uploads = 0;

/** The engine bounds only what it has been given, so uploads that are still arriving need a bound of their own. */
async function receive(request: IncomingMessage): Promise<Blob> {
  if (uploads >= maxUploads) throw new PdfError("overloaded", "Too many uploads are under way");
  uploads++;
  try {
    // The engine copies a Blob piece by piece, which keeps the event loop turning.
    const pieces: Blob[] = [];
    for await (const piece of request) pieces.push(new Blob([piece]));
    return new Blob(pieces);
  } finally {
    uploads--;
  }
}

async function answer(request: IncomingMessage, signal: AbortSignal): Promise<[status: number, body: object]> {
  const { pathname, searchParams } = new URL(request.url ?? "/", "http://localhost");
  if (request.method === "GET" && pathname === "/stats") return [200, { ...engine.stats(), uploads }];
  if (request.method !== "POST" || pathname !== "/extract") return [404, { message: "POST a PDF to /extract" }];
  // Node ends a body at its stated length.
  const length = request.headers["content-length"];
  if (length === undefined) return [411, { message: "Send a Content-Length" }];
  if (Number(length) > maxUploadBytes) return [413, { message: `The limit is ${maxUploadBytes} bytes` }];

  const range = searchParams.get("pages") ?? undefined;
  const { pageCount, pages, omitted } = await engine.extract(await receive(request), {
    mode: "text",
    range,
    signal,
  });
  return [200, { pageCount, pages, omitted }];
}

function toFailure(error: unknown): [status: number, body: object] {
  if (error instanceof PdfError) return [statuses[error.code] ?? 422, { code: error.code, message: error.describe() }];
  console.error(error);
  return [500, { message: "Internal error" }];
}

async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
  const client = new AbortController();
  response.once("close", () => client.abort());
  const reply = await answer(request, client.signal).catch((error) =>
    client.signal.aborted ? undefined : toFailure(error),
  );
  if (!reply) return;
  const [status, body] = reply;
  response.writeHead(status, {
    "content-type": "application/json",
    ...(status === 429 && { "retry-after": "1" }),
    ...(!server.listening && { connection: "close" }),
  });
  response.end(JSON.stringify(body));
}

const server = createServer({ requestTimeout: 60_000 }, serve);
server.listen(setting("PORT") ?? 8080, process.env.HOST ?? "127.0.0.1", () => {
  console.log(`Listening on port ${(server.address() as AddressInfo).port}`);
});

// Requests under way are answered first. A second signal ends the process at once, and its workers with it.
for (const signal of ["SIGTERM", "SIGINT"]) process.once(signal, () => server.close(() => engine.destroy()));
