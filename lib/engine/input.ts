import { open } from "node:fs/promises";
import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { isAnyArrayBuffer, isUint8Array } from "node:util/types";
import type { Call } from "./calls.js";
import { PdfError, PdfFormatError } from "./errors.js";
import type { Pool } from "./pool.js";
import { checkInputSize, SharedPdf } from "./shared-pdf.js";
import type { OpenPdfOptions, PdfInput } from "./types.js";

/** About a millisecond of copying, after which the event loop gets a turn. */
const pieceBytes = 2 ** 21;

const fileProblems: Record<string, string> = {
  ENOENT: "no such file",
  EISDIR: "it is a folder",
  EACCES: "permission denied",
};

/** Puts an input into shared memory. Bytes are copied before this returns, so the caller may change them at once. */
export async function share(input: PdfInput, options: OpenPdfOptions, pool: Pool, call: Call): Promise<SharedPdf> {
  const loader = new Loader(pool, call, options.password ?? "");
  try {
    if (isAnyArrayBuffer(input)) return loader.fromBytes(new Uint8Array(input));
    if (isUint8Array(input)) return loader.fromBytes(input);
    if (typeof input === "string" && !(/^(file|https?|data):/i.test(input) && URL.canParse(input)))
      return await loader.fromFile(input);
    if (typeof input === "string" || input instanceof URL) return await loader.fromUrl(new URL(input), options);
    if (input instanceof Blob) return await loader.fromPieces(input.size, input.stream());
    throw new PdfFormatError("Unsupported PDF input type");
  } catch (error) {
    loader.pdf?.close();
    if (error instanceof PdfError && loader.file !== undefined) error.file = loader.file;
    throw error;
  }
}

class Loader {
  pdf: SharedPdf | undefined;
  file: string | undefined;

  constructor(
    private readonly pool: Pool,
    private readonly call: Call,
    private readonly password: string,
  ) {}

  fromBytes(bytes: Uint8Array): SharedPdf {
    const pdf = this.#allocate(bytes.byteLength);
    pdf.write(0, bytes);
    return pdf;
  }

  async fromPieces(byteLength: number, pieces: Iterable<Uint8Array> | AsyncIterable<Uint8Array>): Promise<SharedPdf> {
    const pdf = this.#allocate(byteLength);
    let offset = 0;
    for await (const piece of pieces) {
      for (let start = 0; start < piece.length; start += pieceBytes) {
        const part = piece.subarray(start, start + pieceBytes);
        pdf.write(offset, part);
        if ((offset % pieceBytes) + part.length >= pieceBytes) await yieldToEventLoop();
        offset += part.length;
        this.call.signal?.throwIfAborted();
      }
    }
    return pdf;
  }

  async fromUrl(url: URL, options: OpenPdfOptions): Promise<SharedPdf> {
    if (url.protocol === "file:") return this.fromFile(fileURLToPath(url));
    const { download, showUrl } = await import("./download.js");
    this.file = showUrl(url);
    const pieces = await download(url, options, this.call);
    return this.fromPieces(
      pieces.reduce((sum, piece) => sum + piece.length, 0),
      pieces,
    );
  }

  async fromFile(path: string): Promise<SharedPdf> {
    this.file = path;
    try {
      await using file = await open(path);
      const stats = await file.stat();
      // A pipe's size is known only at its end.
      if (!stats.isFile()) return this.fromBytes(await file.readFile({ signal: this.call.signal }));
      const pdf = this.#allocate(stats.size);
      const buffer = Buffer.allocUnsafeSlow(Math.min(stats.size, pieceBytes));
      for (let offset = 0; offset < stats.size; ) {
        const { bytesRead } = await file.read(buffer, 0, Math.min(buffer.length, stats.size - offset), offset);
        if (bytesRead === 0) throw new Error("it shrank while it was read");
        this.call.signal?.throwIfAborted();
        pdf.write(offset, buffer.subarray(0, bytesRead));
        offset += bytesRead;
      }
      return pdf;
    } catch (cause) {
      this.call.signal?.throwIfAborted();
      if (cause instanceof PdfError) throw cause;
      const { code, message } = cause as NodeJS.ErrnoException;
      throw new PdfFormatError(`Failed to read PDF file: ${path}`, {
        cause,
        detail: fileProblems[code ?? ""] ?? code ?? message,
      });
    }
  }

  #allocate(byteLength: number): SharedPdf {
    checkInputSize(byteLength);
    this.pool.admitBytes(byteLength);
    this.call.bytes = byteLength;
    this.pdf = new SharedPdf(this.pool, byteLength, this.password, this.file);
    return this.pdf;
  }
}
