import { PdfError } from "../errors.js";
import type { ReadTask } from "../runtime/addon.js";
import type { Call } from "../runtime/calls.js";
import { Job, Postponed } from "../runtime/job.js";
import type { Bookmark, PageReply } from "../runtime/replies.js";
import type { SharedPdf } from "../runtime/shared-pdf.js";
import { composePlainText, createMarkdownComposer, finishText, type PageComposer } from "../text/plain-text.js";
import type { ExtractedPage, TextFormat } from "../types.js";
import { judgePage } from "./judgement.js";
import { eachPage, type PageRange } from "./ranges.js";

/** `compose` takes the place of the format's own composer. */
export type ReadSettings = { format: TextFormat; inspect: boolean; minTextChars: number; compose?: PageComposer };

export type ReadPage = { page: number } & ({ reply: PageReply; extracted: ExtractedPage } | { error: PdfError });

/** Enough for each worker to have several pages, and for the default selection to be one batch. */
const batchSize = (workers: number) => Math.max(24, workers * 4);

export const labelOf = (page: number, label: string) => (label && label !== `${page}` ? { label } : {});

/** Reads pages in batches, with the next batch under way while the last is used. */
export class PageReader {
  readonly #upcoming: Generator<number, void, undefined>;
  #compose: PageComposer | undefined;
  /** Markdown takes its headings' levels from the bookmarks, which one worker reads while the others start on pages. */
  readonly #outline: Job<{ operation: "outline" }> | undefined;
  #current: Job<ReadTask> | undefined;
  /** What the pool left undone of the last batch, because its pages had so much text. */
  #rest: Job<ReadTask> | undefined;
  #pageCount = Number.POSITIVE_INFINITY;

  /** Starts on the first batch at once, before it is known which of its pages exist. */
  constructor(
    private readonly pdf: SharedPdf,
    ranges: readonly PageRange[],
    private readonly settings: ReadSettings,
    call: Call,
  ) {
    this.#upcoming = eachPage(ranges);
    this.#compose = settings.compose ?? (settings.format === "text" ? composePlainText : undefined);
    if (!this.#compose && !pdf.bookmarks && ranges.length > 0)
      this.#outline = new Job(pdf, [{ operation: "outline" }], call);
    this.#current = this.#submit(call);
  }

  /** Must be called before the first `next`. Pages past the count may come only at the end of the ranges. */
  limitTo(pageCount: number): this {
    this.#pageCount = pageCount;
    return this;
  }

  /** Empty at the end. */
  async next(call: Call): Promise<ReadPage[]> {
    this.#compose ??= await createMarkdownComposer(await this.#bookmarks());
    const job = this.#advance(call);
    const existing = job?.tasks.filter(({ page }) => page <= this.#pageCount).length;
    return job ? this.#finish(job, await job.results(existing), call) : [];
  }

  /** For plain text only. */
  nextSync(call: Call): ReadPage[] {
    const job = this.#advance(call);
    return job ? this.#finish(job, job.resultsSync(), call) : [];
  }

  close(): void {
    this.#outline?.cancel();
    this.#rest?.cancel();
    this.#current?.cancel();
  }

  async #bookmarks(): Promise<Bookmark[]> {
    const [bookmarks] = (await this.#outline?.results()) ?? [];
    // An outline too long to send is done without, as headings are also found by their type.
    if (bookmarks instanceof PdfError && bookmarks.code !== "budget") throw bookmarks;
    if (Array.isArray(bookmarks)) this.pdf.bookmarks = bookmarks;
    return this.pdf.bookmarks ?? [];
  }

  #advance(call: Call): Job<ReadTask> | undefined {
    const job = this.#rest ?? this.#current;
    if (this.#rest) this.#rest = undefined;
    else this.#current = job && this.#submit(call);
    return job;
  }

  #submit(call: Call): Job<ReadTask> | undefined {
    const { inspect, format } = this.settings;
    const tasks: ReadTask[] = [];
    while (tasks.length < batchSize(this.pdf.pool.settings.workers)) {
      const { value: page } = this.#upcoming.next();
      if (page === undefined || page > this.#pageCount) break;
      tasks.push({ operation: "read", page, inspect, layout: format === "markdown" });
    }
    return tasks.length > 0 ? new Job(this.pdf, tasks, call) : undefined;
  }

  #finish(job: Job<ReadTask>, results: (PageReply | PdfError)[], call: Call): ReadPage[] {
    const cut = results.findIndex((result) => result instanceof Postponed);
    if (cut >= 0) this.#rest = new Job(this.pdf, job.tasks.slice(cut, results.length), call);
    const texts = (this.#compose ?? composePlainText)(
      results.filter((result): result is PageReply => !(result instanceof PdfError)),
    );
    let next = 0;
    return results.flatMap((reply, index): ReadPage | [] => {
      const { page } = job.tasks[index] as ReadTask;
      if (reply instanceof Postponed) return [];
      if (reply instanceof PdfError) return { page, error: reply };
      const extracted: ExtractedPage = { page, ...labelOf(page, reply.label), ...finishText(texts[next++] ?? "") };
      if (reply.measures) Object.assign(extracted, judgePage(reply, reply.measures, this.settings.minTextChars));
      return { page, reply, extracted };
    });
  }
}
