import { PdfDestroyedError } from "./errors.js";
import { extract, type PdfContext } from "./extract.js";
import { toMetadata } from "./metadata.js";
import { count } from "./numbers.js";
import { Page, type PageOwner } from "./page.js";
import { PageReader } from "./pages/batches.js";
import { checkPageNumber, defaultMaxPages, Selection } from "./pages/selection.js";
import type { ReadTask, RenderTask } from "./runtime/addon.js";
import type { Call, Calls } from "./runtime/calls.js";
import { ReadAhead } from "./runtime/read-ahead.js";
import type { Summary } from "./runtime/replies.js";
import { stream } from "./stream.js";
import { defaultMaxTextChars, TextJoiner } from "./text/joiner.js";
import type {
  CallOptions,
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
      run: (operation, work) => this.#run(operation, {}, work),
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
    const settings = { format: "text", inspect: false, minTextChars: 0 } as const;
    return this.#owner.calls.runSync("text", (call) => {
      const reader = new PageReader(this.#owner.context.pdf, selected, settings, call).limitTo(pageCount);
      try {
        for (let batch = reader.nextSync(call); batch.length > 0; batch = reader.nextSync(call)) {
          for (const read of batch) {
            // A string has no place to say that a page is missing.
            if ("error" in read) throw read.error;
            if (!joiner.add(read.extracted)) return joiner.text;
          }
        }
        return joiner.text;
      } finally {
        reader.close();
      }
    });
  }

  extract(options: ExtractOptions = {}): Promise<Extraction> {
    return this.#run("extract", options, (call) => extract(this.#owner.context, options, call));
  }

  async *stream(options: StreamOptions = {}): AsyncGenerator<StreamedPage, void, undefined> {
    const { pageCount } = this;
    yield* this.#owner.calls.runStream("stream", options, () => stream(this.#owner.context, pageCount, options));
  }

  outline(options: OutlineOptions = {}): Promise<OutlineEntry[]> {
    const { pageCount } = this.#summary;
    return this.#run("outline", options, async (call) => {
      const { outline } = await import("./search/outline.js");
      return outline(this.#owner.context.pdf, pageCount, options, call);
    });
  }

  search(query: string, options: SearchOptions = {}): Promise<SearchResult> {
    return this.#run("search", options, async (call) => {
      const { search } = await import("./search/search.js");
      return search(this.#owner.context.pdf, this.#summary, query, options, call);
    });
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

  async #run<T>(operation: string, options: CallOptions, work: (call: Call) => Promise<T>): Promise<T> {
    this.#assertLive();
    this.#callsInFlight++;
    try {
      return await this.#owner.calls.run(operation, options, work);
    } finally {
      if (--this.#callsInFlight === 0 && this.#destroyed) this.destroy();
    }
  }

  #assertLive(): void {
    if (this.#destroyed || this.#isEngineDestroyed()) throw new PdfDestroyedError("PDF document has been destroyed");
  }
}
