import { PdfBudgetError, PdfError, PdfFormatError } from "../errors.js";
import { onAbort } from "../runtime/abort.js";
import type { Call } from "../runtime/calls.js";
import { checkInputSize } from "../runtime/shared-pdf.js";
import type { OpenPdfOptions } from "../types.js";
import { showUrl } from "./show-url.js";

function wholeNumber(name: string, value: number, max: number): number {
  if (Number.isSafeInteger(value) && value >= 0 && value <= max) return value;
  throw new PdfFormatError(`${name} must be an integer between 0 and ${max}`);
}

/** The body of an `http(s):` or `data:` URL, in the pieces it came in. */
export async function download(
  url: URL,
  options: OpenPdfOptions,
  call: Call,
  ended: AbortSignal,
): Promise<Uint8Array[]> {
  if (!/^(https?|data):$/.test(url.protocol)) throw new PdfFormatError(`Unsupported PDF URL protocol: ${url.protocol}`);
  const timeoutMs = wholeNumber("fetchTimeoutMs", options.fetchTimeoutMs ?? 30_000, 2 ** 31 - 1);
  const maxBytes = wholeNumber("fetchMaxBytes", options.fetchMaxBytes ?? 0, Number.MAX_SAFE_INTEGER);
  const shown = showUrl(url);
  const checkSize = (bytes: number) => {
    if (maxBytes > 0 && bytes > maxBytes && url.protocol !== "data:") {
      throw new PdfBudgetError(
        "fetchMaxBytes",
        bytes,
        `PDF response from ${shown} exceeds the ${maxBytes}-byte fetch budget`,
      );
    }
    checkInputSize(bytes);
  };

  const stop = new AbortController();
  const timeOut = () => stop.abort(new PdfFormatError(`Timed out fetching PDF from ${shown} after ${timeoutMs}ms`));
  const timer = timeoutMs > 0 ? setTimeout(timeOut, timeoutMs) : undefined;
  const { signal } = stop;
  onAbort(ended, () => stop.abort(ended.reason));
  try {
    ended.throwIfAborted();
    const response = await fetch(url, { signal });
    if (!response.ok)
      throw new PdfFormatError(`Failed to fetch PDF from ${shown}: ${response.status} ${response.statusText}`);
    checkSize(Number(response.headers.get("content-length")));
    const pieces: Uint8Array[] = [];
    let received = 0;
    for await (const piece of response.body ?? []) {
      received += piece.byteLength;
      checkSize(received);
      signal.throwIfAborted();
      call.hold(received);
      pieces.push(piece);
    }
    return pieces;
  } catch (cause) {
    signal.throwIfAborted();
    if (cause instanceof PdfError) throw cause;
    // fetch refuses a URL with credentials, and quotes them.
    if (url.username || url.password)
      throw new PdfFormatError(`Failed to fetch PDF from ${shown}`, { detail: "the URL holds credentials" });
    const reason = (cause as { cause?: NodeJS.ErrnoException }).cause;
    const detail = reason?.code ?? reason?.message;
    // The cause of a bad redirect holds the whole URL.
    throw new PdfFormatError(`Failed to fetch PDF from ${shown}`, { ...(shown === url.href && { cause }), detail });
  } finally {
    clearTimeout(timer);
    stop.abort();
  }
}
