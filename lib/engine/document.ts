import { PdfDestroyedError } from "./errors.js";
import { extract } from "./extraction/extract.js";
import { defaultMaxTextChars, TextJoiner } from "./extraction/joiner.js";
import type { PdfContext } from "./extraction/pages.js";
import { chunks, stream } from "./extraction/stream.js";
import { loadFeatures } from "./load-features.js";
import { toMetadata } from "./metadata.js";
import { documentNotices, wordNotice } from "./notices.js";
import { count } from "./numbers.js";
import { Page, type PageOwner } from "./page.js";
import { readPagesSync } from "./pages/read-pages.js";
import { checkPageNumber, defaultMaxPages, Selection } from "./pages/selection.js";
import type { RenderTask } from "./render/task.js";
import type { Call, Calls } from "./runtime/calls.js";
import type { Summary } from "./runtime/document-reply.js";
import { finishNow } from "./runtime/pace.js";
import { ReadAhead } from "./runtime/read-ahead.js";
import type { ReadTask } from "./runtime/tasks.js";
import { writePlainText } from "./text/plain-text.js";
import type {
  CallOptions,
  Chunk,
  ChunkOptions,
  Extraction,
  ExtractOptions,
  OutlineEntry,
  OutlineOptions,
  PdfDocument,
  PdfMetadata,
  PdfPage,
  SearchOptions,
  SearchResult,
  StreamedPage,
  StreamOptions,
  TextOptions,
} from "./types.js";

export class Document implements PdfDocument {
  readonly #owner: PageOwner;
  readonly #summary: Summary;
  readonly #isEngineDestroyed: () => boolean;
  #metadata: PdfMetadata | undefined;
  #callsInFlight = 0;
  #destroyed = false;

  constructor(context: PdfContext, summary: Summary, calls: Calls, isEngineDestroyed: () => boolean) {
    this.#summary = summary;
    this.#isEngineDestroyed = isEngineDestroyed;
    this.#owner = {
      context,
      calls,
      texts: new ReadAhead<ReadTask>(context.pdf, summary.pageCount),
      renders: new ReadAhead<RenderTask>(context.pdf, summary.pageCount),
      assertLive: () => this.#assertLive(),
      run: (operation, work) => this.run(operation, {}, (_, call) => work(call)),
    };
  }

  get pageCount(): number {
    this.#assertLive();
    return this.#summary.pageCount;
  }

  get metadata(): PdfMetadata {
    this.#assertLive();
    this.#metadata ??= toMetadata(this.#summary);
    return this.#metadata;
  }

  get encrypted(): boolean {
    this.#assertLive();
    return this.#summary.encrypted;
  }

  get notices(): string[] {
    this.#assertLive();
    return documentNotices(this.#summary).map(wordNotice);
  }

  page(pageNumber: number): PdfPage {
    checkPageNumber(pageNumber, this.pageCount);
    return new Page(this.#owner, pageNumber);
  }

  *pages({ from = 1, to = this.pageCount }: { from?: number; to?: number } = {}): IterableIterator<PdfPage> {
    checkPageNumber(from, this.pageCount);
    checkPageNumber(to, this.pageCount);
    for (let pageNumber = from; pageNumber <= to; pageNumber++) yield this.page(pageNumber);
  }

  text(options: TextOptions = {}): string {
    const { pageCount } = this;
    const joiner = new TextJoiner(count("maxChars", options.maxChars ?? defaultMaxTextChars));
    const { selected } = new Selection(options, defaultMaxPages).within(pageCount);
    return this.#owner.calls.runSync("text", (call) => {
      for (const result of readPagesSync(this.#owner.context.pdf, selected, call)) {
        // A string has no place to say that a page is missing.
        if ("error" in result) throw result.error;
        if (!joiner.add({ page: result.page, ...finishNow(writePlainText(result)) })) break;
      }
      return joiner.text;
    });
  }

  extract(options: ExtractOptions = {}): Promise<Extraction> {
    return this.run("extract", options, (context, call) => extract(context, options, call));
  }

  stream(options: StreamOptions = {}): AsyncGenerator<StreamedPage, void, undefined> {
    return this.#runStream("stream", options, (context) => stream(context, options));
  }

  chunks(options: ChunkOptions = {}): AsyncGenerator<Chunk, void, undefined> {
    return this.#runStream("chunks", options, (context) => chunks(context, options));
  }

  outline(options: OutlineOptions = {}): Promise<OutlineEntry[]> {
    return this.run("outline", options, async ({ pdf }, call) => (await loadFeatures()).outline(pdf, options, call));
  }

  search(query: string, options: SearchOptions = {}): Promise<SearchResult> {
    return this.run("search", options, async ({ pdf }, call) =>
      (await loadFeatures()).search(pdf, query, options, call),
    );
  }

  /** Calls that have started still finish, as clawpdf's do, which makes `return document.extract()` safe under `using`. */
  destroy(): void {
    this.#destroyed = true;
    this.#owner.texts.discard();
    this.#owner.renders.discard();
    if (this.#callsInFlight === 0) this.#owner.context.pdf.close();
  }

  [Symbol.dispose](): void {
    this.destroy();
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.destroy();
  }

  /** Runs one call on the document. It is no part of the public API, but the tools use it too. */
  async run<T>(
    operation: string,
    options: CallOptions,
    work: (context: PdfContext, call: Call) => Promise<T>,
  ): Promise<T> {
    this.#startCall();
    try {
      return await this.#owner.calls.run(operation, options, (call) => work(this.#owner.context, call));
    } finally {
      this.#endCall();
    }
  }

  async *#runStream<T>(operation: string, options: CallOptions, work: (context: PdfContext) => AsyncIterable<T>) {
    this.#startCall();
    try {
      yield* this.#owner.calls.runStream(operation, options, () => work(this.#owner.context));
    } finally {
      this.#endCall();
    }
  }

  #startCall(): void {
    this.#assertLive();
    this.#callsInFlight++;
  }

  #endCall(): void {
    if (--this.#callsInFlight === 0 && this.#destroyed) this.destroy();
  }

  #assertLive(): void {
    if (this.#destroyed || this.#isEngineDestroyed()) throw new PdfDestroyedError("PDF document has been destroyed");
  }
}
