import { Document } from "./document.js";
import { PdfDestroyedError } from "./errors.js";
import { extract } from "./extraction/extract.js";
import type { PdfContext } from "./extraction/pages.js";
import { chunks, stream } from "./extraction/stream.js";
import { share } from "./input/input.js";
import { positiveCount } from "./numbers.js";
import { DocumentOcrStore } from "./ocr/store.js";
import { PageShapes } from "./pages/shapes.js";
import { maxWorkerPixels } from "./render/size.js";
import { addon } from "./runtime/addon.js";
import { resolve } from "./runtime/built-ins.js";
import { type Call, Calls } from "./runtime/calls.js";
import { Pool } from "./runtime/pool.js";
import type { SharedPdf } from "./runtime/shared-pdf.js";
import type {
  Chunk,
  ChunkOptions,
  EngineOptions,
  EngineStats,
  Extraction,
  ExtractOptions,
  OpenPdfOptions,
  PdfDocument,
  PdfEngine,
  PdfInput,
  StreamedPage,
  StreamOptions,
} from "./types.js";

export const PDFIUM_RELEASE = "7999";
/** Empty, as no WASM is involved. */
export const PDFIUM_WASM_SHA256 = "";

export class Engine implements PdfEngine {
  readonly pdfiumRelease = PDFIUM_RELEASE;
  readonly wasmSha256 = PDFIUM_WASM_SHA256;
  readonly #maxRenderPixels: number;
  readonly ocrDataDir: string | undefined;
  readonly #calls: Calls;
  /** Weak, so that a document whose destroy() was forgotten is still collected. */
  readonly #open = new Set<WeakRef<SharedPdf>>();
  readonly #collected = new FinalizationRegistry<WeakRef<SharedPdf>>((reference) => this.#open.delete(reference));
  #destroyed = false;

  constructor(options: EngineOptions = {}) {
    this.#maxRenderPixels = Math.min(
      maxWorkerPixels,
      positiveCount("maxRenderPixels", options.maxRenderPixels ?? 100_000_000),
    );
    this.ocrDataDir = options.ocrDataDir === undefined ? undefined : resolve(options.ocrDataDir);
    this.#calls = new Calls(Pool.join(options));
  }

  open(input: PdfInput, options: OpenPdfOptions = {}): Promise<PdfDocument> {
    return this.#calls.run("open", options, async (call) => {
      const context = await this.#load(input, options, call);
      context.pdf.ocrStore = new DocumentOcrStore();
      try {
        return new Document(context, await context.pdf.open(call), this.#calls, () => this.#destroyed);
      } catch (error) {
        context.pdf.close();
        throw error;
      }
    });
  }

  extract(input: PdfInput, options: ExtractOptions = {}): Promise<Extraction> {
    return this.#calls.run("extract", options, async (call) => {
      const context = await this.#load(input, options, call);
      try {
        return await extract(context, options, call);
      } finally {
        context.pdf.close();
      }
    });
  }

  stream(input: PdfInput, options: StreamOptions = {}): AsyncGenerator<StreamedPage, void, undefined> {
    return this.#runStream("stream", input, options, (context) => stream(context, options));
  }

  chunks(input: PdfInput, options: ChunkOptions = {}): AsyncGenerator<Chunk, void, undefined> {
    return this.#runStream("chunks", input, options, (context) => chunks(context, options));
  }

  stats(): EngineStats {
    const { workers, busy, queued, restarts, sandboxed } = addon.stats(this.#calls.pool.handle);
    const { completed, failed } = this.#calls;
    return { workers, busy, queued, completed, failed, restarts, sandboxed };
  }

  retireIdleWorkers(): void {
    addon.retireIdleWorkers(this.#calls.pool.handle);
  }

  async destroy(): Promise<void> {
    if (this.#destroyed) return;
    this.#destroyed = true;
    for (const reference of this.#open) reference.deref()?.close();
    this.#calls.pool.leave();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.destroy();
  }

  #runStream<T>(
    operation: string,
    input: PdfInput,
    options: OpenPdfOptions,
    work: (context: PdfContext) => AsyncIterable<T>,
  ) {
    return this.#calls.runStream(operation, options, (call) => closingAfter(this.#load(input, options, call), work));
  }

  async #load(input: PdfInput, options: OpenPdfOptions, call: Call): Promise<PdfContext> {
    const destroyed = () => new PdfDestroyedError("PDF engine has been destroyed");
    if (this.#destroyed) throw destroyed();
    addon.expectJob(this.#calls.pool.handle);
    const pdf = await share(input, options, this.#calls.pool, call);
    if (this.#destroyed) {
      pdf.close();
      throw destroyed();
    }
    pdf.ocrDataDir = this.ocrDataDir;
    const reference = new WeakRef(pdf);
    this.#open.add(reference);
    this.#collected.register(pdf, reference);
    return { pdf, shapes: new PageShapes(pdf), maxRenderPixels: this.#maxRenderPixels };
  }
}

async function* closingAfter<T>(loading: Promise<PdfContext>, work: (context: PdfContext) => AsyncIterable<T>) {
  const context = await loading;
  try {
    yield* work(context);
  } finally {
    context.pdf.close();
  }
}
