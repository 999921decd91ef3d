import { noRoom, PdfError, PdfFormatError } from "../errors.js";
import { fileURLToPath, fs, timers, util } from "../runtime/built-ins.js";
import type { Call } from "../runtime/calls.js";
import type { Pool } from "../runtime/pool.js";
import { checkInputSize, SharedPdf } from "../runtime/shared-pdf.js";
import type { OpenPdfOptions, PdfInput } from "../types.js";
import { DeferredInput } from "./deferred-input.js";
import { download } from "./download.js";
import { showPath, showUrl } from "./show-url.js";

/** Under a millisecond of copying, after which the event loop gets a turn. */
const pieceBytes = 2 ** 20;

const { isAnyArrayBuffer, isUint8Array } = util.types;
// Loading node:fs/promises would take longer than reading a short PDF.
const open = util.promisify(fs.open);
const stat = util.promisify(fs.fstat);
const read = util.promisify(fs.read);
const close = util.promisify(fs.close);

/** Each file being read holds a descriptor and a buffer, and Node reads four at a time in any case. */
const maxOpenFiles = 8;
let openFiles = 0;
const waitingToOpen: (() => void)[] = [];

/** Not p-limit: loading it would slow every start, and a lazy import stays failed after one EMFILE. */
async function inTurn<T>(work: () => Promise<T>): Promise<T> {
  if (openFiles < maxOpenFiles) openFiles++;
  else await new Promise<void>((resolve) => waitingToOpen.push(resolve));
  try {
    return await work();
  } finally {
    const next = waitingToOpen.shift();
    if (next) next();
    else openFiles--;
  }
}

const fileProblems: Record<string, string> = {
  ENOENT: "no such file",
  EISDIR: "it is a folder",
  EACCES: "permission denied",
  EPERM: "permission denied",
  EBUSY: "another program has locked it",
};

/** Copies an input for the workers. Unless borrowed, bytes are copied before this returns. */
export async function share(input: PdfInput, options: OpenPdfOptions, pool: Pool, call: Call): Promise<SharedPdf> {
  const loader = new Loader(pool, call, options);
  try {
    if (input instanceof DeferredInput) return await call.race((ended) => loader.fromDeferred(input, ended));
    const source = isAnyArrayBuffer(input) ? new Uint8Array(input) : input;
    if (!isUint8Array(source)) return await call.race((ended) => loader.fromElsewhere(source, ended));
    if (!options.borrow || source.length <= pieceBytes) return loader.fromBytes(source);
    return await call.race((ended) => loader.fromPieces(source.length, [source], ended));
  } catch (error) {
    loader.pdf?.close();
    if (error instanceof PdfError && loader.file !== undefined) error.file = loader.file;
    throw error;
  }
}

/** `ended` is checked after each wait, since by then the call may have given up its place and its memory. */
class Loader {
  pdf: SharedPdf | undefined;
  file: string | undefined;
  #isCountedByCaller = false;

  constructor(
    private readonly pool: Pool,
    private readonly call: Call,
    private readonly options: OpenPdfOptions,
  ) {}

  fromBytes(bytes: Uint8Array): SharedPdf {
    const pdf = this.#allocate(bytes.byteLength);
    pdf.write(0, bytes);
    return pdf;
  }

  async fromDeferred(input: DeferredInput, ended: AbortSignal): Promise<SharedPdf> {
    const bytes = await input.load(this.pool);
    this.#isCountedByCaller = true;
    return this.fromPieces(bytes.length, [bytes], ended);
  }

  async fromElsewhere(input: Blob | URL | string, ended: AbortSignal): Promise<SharedPdf> {
    if (input instanceof Blob) return this.fromPieces(input.size, input.stream(), ended);
    if (typeof input !== "string" && !(input instanceof URL)) throw new PdfFormatError("Unsupported PDF input type");
    const isPath = typeof input === "string" && !(/^(file|https?|data):/i.test(input) && URL.canParse(input));
    const source = isPath ? input : new URL(input);
    if (typeof source === "string" || source.protocol === "file:") return inTurn(() => this.#fromFile(source, ended));

    this.file = showUrl(source);
    const pieces = await download(source, this.options, this.call, ended);
    return this.fromPieces(this.call.bytes, pieces, ended);
  }

  async fromPieces(byteLength: number, pieces: Iterable<Uint8Array> | AsyncIterable<Uint8Array>, ended: AbortSignal) {
    ended.throwIfAborted();
    const pdf = this.#allocate(byteLength);
    let offset = 0;
    for await (const piece of pieces) {
      for (let start = 0; start < piece.length; start += pieceBytes) {
        const part = piece.subarray(start, start + pieceBytes);
        ended.throwIfAborted();
        pdf.write(offset, part);
        if ((offset % pieceBytes) + part.length >= pieceBytes)
          await new Promise((resolve) => timers.setImmediate(resolve));
        offset += part.length;
      }
    }
    if (offset < byteLength) throw new PdfFormatError(undefined, { detail: "it shrank while it was read" });
    return pdf;
  }

  async #fromFile(source: string | URL, ended: AbortSignal): Promise<SharedPdf> {
    ended.throwIfAborted();
    try {
      this.file = showPath(String(source));
      const path = source instanceof URL ? fileURLToPath(source) : source;
      this.file = showPath(path);
      const descriptor = await open(path, "r");
      return await this.#fromDescriptor(descriptor, ended).finally(() => close(descriptor));
    } catch (cause) {
      if (cause instanceof PdfError) throw cause;
      const { code, message } = cause as NodeJS.ErrnoException;
      if (code === "EMFILE" || code === "ENFILE") throw noRoom(cause as Error);
      throw new PdfFormatError(`Failed to read PDF file: ${this.file}`, {
        // Node's own error quotes the path whole.
        ...((source instanceof URL || this.file === source) && { cause }),
        detail: fileProblems[code ?? ""] ?? code ?? message,
      });
    }
  }

  async #fromDescriptor(descriptor: number, ended: AbortSignal): Promise<SharedPdf> {
    const stats = await stat(descriptor);
    if (stats.isFile()) return this.fromPieces(stats.size, readPieces(descriptor, stats.size), ended);
    // A pipe's size is known only at its end.
    const pieces: Uint8Array[] = [];
    for await (const piece of readPieces(descriptor)) {
      ended.throwIfAborted();
      this.#hold(this.call.bytes + piece.length);
      pieces.push(Buffer.from(piece));
    }
    return this.fromPieces(this.call.bytes, pieces, ended);
  }

  #hold(byteLength: number): void {
    checkInputSize(byteLength);
    if (this.#isCountedByCaller) this.call.bytes = byteLength;
    else this.call.hold(byteLength);
  }

  #allocate(byteLength: number): SharedPdf {
    this.#hold(byteLength);
    this.pdf = new SharedPdf(this.pool, byteLength, this.options.password ?? "", this.file);
    return this.pdf;
  }
}

/** Exactly `byteLength` bytes, or without it all that there are. Each piece overwrites the one before. */
async function* readPieces(descriptor: number, byteLength = Number.POSITIVE_INFINITY): AsyncGenerator<Uint8Array> {
  const buffer = Buffer.allocUnsafeSlow(Math.min(byteLength, pieceBytes));
  const isSized = Number.isFinite(byteLength);
  for (let offset = 0; offset < byteLength; ) {
    const length = Math.min(buffer.length, byteLength - offset);
    const { bytesRead } = await read(descriptor, buffer, 0, length, isSized ? offset : null);
    if (bytesRead === 0 && isSized) throw new Error("it shrank while it was read");
    if (bytesRead === 0) return;
    yield buffer.subarray(0, bytesRead);
    offset += bytesRead;
  }
}
