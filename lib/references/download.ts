import type { IncomingMessage } from "node:http";
import type { Readable } from "node:stream";
import { PdfError } from "../engine/errors.js";
import { requireFromPackage } from "../package-root.js";
import { PdfReferenceError, tooLarge } from "./errors.js";
import type { LoadOptions, ReferencePolicy, UrlReference } from "./reference.js";

const maxRedirects = 5;
const redirectStatuses = new Set([301, 302, 303, 307, 308]);

// Loaded on first use, and not by `import()`, which stays failed after one moment without descriptors.
const { getBuiltinModule: builtIn } = process;
const filteringAgent = (): typeof import("request-filtering-agent") => requireFromPackage("request-filtering-agent");

export async function download(
  { pdf, url }: UrlReference,
  policy: ReferencePolicy,
  options: LoadOptions,
): Promise<Buffer> {
  const { signal } = options;
  const { fetchTimeoutMs = 60_000 } = policy;
  const failed = `Failed to fetch media from ${pdf}`;
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), fetchTimeoutMs);
  let response: IncomingMessage | undefined;
  try {
    response = await follow(url, policy, signal ? AbortSignal.any([signal, stop.signal]) : stop.signal);
    if (response.statusCode !== 200) {
      const status = `HTTP ${response.statusCode} ${builtIn("node:http").STATUS_CODES[response.statusCode ?? 0] ?? ""}`;
      throw new PdfReferenceError("http_error", pdf, `${failed}: ${status}`);
    }
    return await readBody(response, pdf, options);
  } catch (cause) {
    signal?.throwIfAborted();
    if (cause instanceof PdfReferenceError || cause instanceof PdfError) throw cause;
    const reason = stop.signal.aborted ? `timed out after ${fetchTimeoutMs} ms` : explain(cause as Error);
    throw new PdfReferenceError("fetch_failed", pdf, `${failed}: ${reason}`, { cause });
  } finally {
    clearTimeout(timer);
    response?.destroy();
  }
}

async function follow(start: URL, policy: ReferencePolicy, signal: AbortSignal): Promise<IncomingMessage> {
  let url = start;
  for (let redirects = 0; redirects <= maxRedirects; redirects++) {
    const response = await get(url, policy, signal);
    const { location } = response.headers;
    if (!location || !redirectStatuses.has(response.statusCode ?? 0)) return response;
    response.destroy();
    // The URL class's own error would hold the address that we came from, with its password.
    if (!URL.canParse(location, url.href)) throw new Error("it redirects to an invalid URL");
    // Only a relative location inherits the URL's user name and password, so they never reach another host.
    url = new URL(location, url);
    if (!/^https?:$/.test(url.protocol)) throw new Error(`it redirects to a ${url.protocol} URL`);
  }
  throw new Error(`it redirects more than ${maxRedirects} times`);
}

/** The agent judges the address that it connects to, so neither DNS nor a redirect can lead around it. */
function get(url: URL, { allowPrivateNetwork }: ReferencePolicy, signal: AbortSignal): Promise<IncomingMessage> {
  const agent = filteringAgent().useAgent(url.href, {
    allowPrivateIPAddress: allowPrivateNetwork === true,
    allowIPAddressList: Array.isArray(allowPrivateNetwork) ? allowPrivateNetwork : [],
  });
  const headers = { accept: "application/pdf, */*", "accept-encoding": "identity", "user-agent": "pdf-pincer" };
  const client = url.protocol === "https:" ? builtIn("node:https") : builtIn("node:http");
  return new Promise((resolve, reject) => {
    client.get(url, { agent, headers, signal }, resolve).on("error", reject);
  });
}

async function readBody(response: IncomingMessage, pdf: string, { maxBytes, hold }: LoadOptions): Promise<Buffer> {
  // Object stores send a file as it was stored, whatever the request accepts.
  const compressed = /gzip|deflate/i.test(response.headers["content-encoding"] ?? "");
  const declared = Number(response.headers["content-length"] ?? maxBytes);
  if (declared > maxBytes) throw tooLarge(pdf, maxBytes);
  const stated = response.headers["content-length"] ? declared : 0;
  hold?.(stated);
  const body: Readable = compressed
    ? builtIn("node:stream").pipeline(response, builtIn("node:zlib").createUnzip(), () => {})
    : response;
  // Untouched pages of this buffer take no memory, and filling it spares a second copy of the file.
  const bytes = Buffer.allocUnsafe(compressed ? maxBytes : declared);
  let length = 0;
  for await (const chunk of body as AsyncIterable<Buffer>) {
    if (length + chunk.length > bytes.length) throw tooLarge(pdf, maxBytes);
    if (length + chunk.length > stated) hold?.(length + chunk.length);
    length += chunk.copy(bytes, length);
  }
  return bytes.subarray(0, length);
}

function explain({ message, code }: NodeJS.ErrnoException): string {
  // The filtering agent's errors have no code.
  if (message.includes("is not allowed")) return "Blocked hostname or private/internal/special-use IP address";
  return code === "ECONNRESET" ? "the connection closed before the file was complete" : message || String(code);
}
