import type { PdfError } from "../errors.js";
import type { Call } from "../runtime/calls.js";
import { Job, Postponed } from "../runtime/job.js";
import type { PageReply } from "../runtime/page-reply.js";
import type { SharedPdf } from "../runtime/shared-pdf.js";
import { type ReadOptions, type ReadTask, readTask } from "../runtime/tasks.js";
import { clipPageRanges, countPages, eachPage, type PageRange } from "./ranges.js";

export type Batch = { page: number; reply: PageReply | PdfError }[];

/**
 * Enough for each worker to have several pages. The last few of a selection are a batch of their own, so that the rest
 * are parsed and written while the workers still have some, and not after them.
 */
function batchSize(pagesLeft: number, workers: number): number {
  const [most, last] = [Math.max(24, workers * 4), workers];
  return pagesLeft <= most && pagesLeft > 4 * last ? pagesLeft - last : most;
}

/** Gets pages from the workers in batches, with the next batch under way while the last is used. */
export class Batches {
  readonly #upcoming: Generator<number, void, undefined>;
  #current: Job<ReadTask> | undefined;
  /** What the pool left undone of the last batch, because its pages had so much text. */
  #rest: Job<ReadTask> | undefined;
  #pageCount = Number.POSITIVE_INFINITY;
  #totalPages: number;
  #submittedPages = 0;

  /** Starts on the first batch at once, before it is known which of its pages exist. */
  constructor(
    private readonly pdf: SharedPdf,
    private readonly ranges: readonly PageRange[],
    private readonly options: Partial<ReadOptions>,
    private readonly call: Call,
  ) {
    this.#upcoming = eachPage(ranges);
    this.#totalPages = countPages(ranges);
    this.#current = this.#submit();
  }

  /** Must be called before the first `next`. Pages past the count may come only at the end of the ranges. */
  limitTo(pageCount: number): void {
    this.#pageCount = pageCount;
    this.#totalPages = countPages(clipPageRanges(this.ranges, pageCount));
  }

  /** Empty at the end. */
  async next(): Promise<Batch> {
    const job = this.#advance();
    const existing = job?.tasks.filter(({ page }) => page <= this.#pageCount).length;
    return job ? this.#finish(job, await job.results(existing)) : [];
  }

  nextSync(): Batch {
    const job = this.#advance();
    return job ? this.#finish(job, job.resultsSync()) : [];
  }

  close(): void {
    this.#rest?.cancel();
    this.#current?.cancel();
  }

  #advance(): Job<ReadTask> | undefined {
    const job = this.#rest ?? this.#current;
    if (this.#rest) this.#rest = undefined;
    else this.#current = job && this.#submit();
    return job;
  }

  #submit(): Job<ReadTask> | undefined {
    const tasks: ReadTask[] = [];
    const size = batchSize(this.#totalPages - this.#submittedPages, this.pdf.pool.settings.workers);
    while (tasks.length < size) {
      const { value: page } = this.#upcoming.next();
      if (page === undefined || page > this.#pageCount) break;
      tasks.push(readTask(page, this.options));
    }
    this.#submittedPages += tasks.length;
    return tasks.length > 0 ? new Job(this.pdf, tasks, this.call) : undefined;
  }

  #finish({ tasks }: Job<ReadTask>, replies: (PageReply | PdfError)[]): Batch {
    const cut = replies.findIndex((reply) => reply instanceof Postponed);
    if (cut >= 0) this.#rest = new Job(this.pdf, tasks.slice(cut, replies.length), this.call);
    const done = cut < 0 ? replies : replies.slice(0, cut);
    return done.map((reply, index) => ({ page: (tasks[index] as ReadTask).page, reply }));
  }
}
