import { addon, type JobHandle, type Outcome, type Task } from "./addon.js";
import type { Call } from "./calls.js";
import { PdfDestroyedError, PdfError, PdfFormatError, PdfPasswordError, PdfSecurityError } from "./errors.js";
import type { Replies } from "./replies.js";
import type { SharedPdf } from "./shared-pdf.js";

export type Reply<T extends Task> = Replies[T["operation"]];

/** A blocked thread returns to JavaScript this often, which is when `worker.terminate()` can take effect. */
const waitSliceMs = 20;

const watchers = new WeakMap<AbortSignal, Set<Job<Task>>>();

/** One listener for a signal however many jobs share it, because Node warns from the eleventh. */
function watchersOf(signal: AbortSignal): Set<Job<Task>> {
  const known = watchers.get(signal);
  if (known) return known;
  const jobs = new Set<Job<Task>>();
  watchers.set(signal, jobs);
  signal.addEventListener("abort", () => {
    for (const job of jobs) job.cancel();
  });
  return jobs;
}

/** Tasks that the pool starts on at once. A task that fails gives its error in its place; a failed job throws. */
export class Job<T extends Task> {
  readonly #handle: JobHandle;
  readonly #watchers: Set<Job<Task>> | undefined;

  constructor(
    private readonly pdf: SharedPdf,
    readonly tasks: readonly T[],
    private readonly call: Call,
    readAhead = false,
  ) {
    call.signal?.throwIfAborted();
    // Read-ahead has no deadline, since its caller may be in no hurry to ask for it.
    const deadlineMs = readAhead ? 2 ** 31 : call.remainingMs;
    this.#handle = addon.submit(pdf.handle, tasks, { deadlineMs, readAhead });
    this.#watchers = call.signal && watchersOf(call.signal).add(this);
  }

  async results(): Promise<(Reply<T> | PdfError)[]> {
    await addon.finished(this.#handle);
    return this.#collect();
  }

  resultsSync(): (Reply<T> | PdfError)[] {
    while (!addon.wait(this.#handle, waitSliceMs));
    return this.#collect();
  }

  cancel(): void {
    this.#watchers?.delete(this);
    addon.cancel(this.#handle);
  }

  #collect(): (Reply<T> | PdfError)[] {
    this.#watchers?.delete(this);
    const outcomes = addon.collect(this.#handle);
    this.call.signal?.throwIfAborted();
    if (!Array.isArray(outcomes)) throw this.#toError(outcomes);
    return outcomes.map((outcome, index) => {
      if (outcome.status !== "ok") return this.#toError(outcome, this.tasks[index]);
      const reply = JSON.parse(outcome.text);
      if (outcome.data) reply.data = outcome.data;
      return reply;
    });
  }

  #toError(outcome: Outcome, task?: Task): PdfError {
    const page = task && "page" in task ? task.page : undefined;
    return this.pdf.blame(outcome.status === "deadline" ? this.call.timeout : toError(outcome, this.pdf, page));
  }
}

/** The result of a job that has one task. */
export function only<T>([result]: (T | PdfError)[]): T {
  if (result === undefined || result instanceof PdfError) throw result;
  return result;
}

function toError({ status, text }: Outcome, pdf: SharedPdf, page?: number): PdfError {
  const options = text ? { detail: text } : {};
  const subject = page === undefined ? "The PDF" : `PDF page ${page}`;
  const { timeoutMs, maxMemoryMb } = pdf.pool.settings;
  switch (status) {
    case "format":
      return new PdfFormatError(undefined, options);
    case "password":
      return new PdfPasswordError(undefined, options);
    case "security":
      return new PdfSecurityError(undefined, options);
    case "page_range":
    case "page_failed":
      return new PdfFormatError(page === undefined ? undefined : `Failed to load PDF page ${page}`, options);
    case "timeout":
      return new PdfError("timeout", `${subject} took longer than ${timeoutMs} ms (timeoutMs)`);
    case "memory":
      return new PdfError("memory", `${subject} needs more than ${maxMemoryMb} MB of memory (maxMemoryMb)`, options);
    case "no_worker":
      return new PdfError("crashed", `The PDF worker could not start: ${text} (${addon.workerPath})`);
    case "cancelled":
      return new PdfDestroyedError("PDF document has been destroyed");
    default:
      return new PdfError("crashed", `${subject} crashed its worker`, options);
  }
}
