import type { RenderTask } from "../render/task.js";
import type { Call } from "./calls.js";
import { Job, only, Postponed, type TaskReply } from "./job.js";
import type { SharedPdf } from "./shared-pdf.js";
import type { ReadTask } from "./tasks.js";

/** Makes a synchronous loop over pages parallel: while the caller waits for one page, idle workers do the next ones. */
export class ReadAhead<T extends ReadTask | RenderTask> {
  readonly #started = new Map<number, Job<T>>();
  #lastPage = 0;
  #streak = 0;

  constructor(
    private readonly pdf: SharedPdf,
    private readonly pageCount: number,
  ) {}

  /** `taskFor` says what the caller would ask of another page, if that is known. */
  run(task: T, taskFor: (page: number) => T | undefined, maxDepth: number, call: Call): TaskReply<T> {
    const guess = this.#started.get(task.page);
    const isHit = guess !== undefined && JSON.stringify(guess.tasks[0]) === JSON.stringify(task);
    if (isHit) this.#started.delete(task.page);
    else this.discard();
    const job = isHit ? guess : new Job(this.pdf, [task], call);

    // A caller that jumps about would only waste the workers' time, and one that keeps in step earns more depth.
    const isInStep = task.page === this.#lastPage + 1;
    this.#streak = isInStep || this.#lastPage === 0 ? this.#streak + 1 : 0;
    this.#lastPage = task.page;
    const depth = Math.min(maxDepth, this.#streak * this.pdf.pool.settings.workers);
    for (const [page, skipped] of this.#started) {
      if (page < task.page && this.#started.delete(page)) skipped.cancel();
    }
    for (let page = task.page + 1; page <= Math.min(this.pageCount, task.page + depth); page++) {
      const next = this.#started.has(page) ? undefined : taskFor(page);
      if (next) this.#started.set(page, new Job(this.pdf, [next], call, true));
    }
    const results = job.resultsSync();
    return only(results[0] instanceof Postponed ? new Job(this.pdf, [task], call).resultsSync() : results);
  }

  discard(): void {
    for (const job of this.#started.values()) job.cancel();
    this.#started.clear();
  }
}
