import {
  PdfDestroyedError,
  PdfError,
  PdfFormatError,
  PdfPasswordError,
  PdfSecurityError,
  pageFailure,
} from "../errors.js";
import { onAbort } from "./abort.js";
import { addon, type JobHandle, type Outcome } from "./addon.js";
import type { Call } from "./calls.js";
import { pace } from "./pace.js";
import type { Replies } from "./replies.js";
import type { SharedPdf } from "./shared-pdf.js";
import type { Task } from "./tasks.js";

export type TaskReply<T extends Task> = Replies[T["operation"]];

/** A blocked thread returns to JavaScript this often, which is when `worker.terminate()` can take effect. */
const waitSliceMs = 20;
const memoryPageBytes = 4096;

/** In place of a task that the pool left undone, to bound a job's text or to free a worker. It may be submitted again. */
export class Postponed extends PdfError {
  constructor() {
    super("budget", "The pages before this one have too much text to read at once");
  }
}

/** Tasks that the pool starts on at once. A task that fails gives its error in its place; a failed job throws. */
export class Job<T extends Task> {
  readonly #handle: JobHandle;
  readonly #unwatch: () => void;

  /** Never throws for an abort: its maker may hold other jobs that nothing awaits yet. */
  constructor(
    private readonly pdf: SharedPdf,
    readonly tasks: readonly T[],
    private readonly call: Call,
    readAhead = false,
  ) {
    // Read-ahead's time starts when it is asked for.
    const allowedMs = call.signal?.aborted ? 0 : readAhead ? call.deadlineMs : Math.ceil(call.remainingMs);
    const handle = addon.submit(pdf.handle, tasks, { allowedMs, readAhead, callId: call.id });
    this.#handle = handle;
    this.#unwatch = onAbort(call.signal, () => addon.cancel(handle, true));
  }

  /** Of the first `count` tasks, for a caller that has no use for the errors of the rest. */
  async results(count = this.tasks.length): Promise<(TaskReply<T> | PdfError)[]> {
    await addon.finished(this.#handle);
    await pace();
    return this.#collect(count);
  }

  resultsSync(): (TaskReply<T> | PdfError)[] {
    const rgba = roomForPixels(this.tasks[0]);
    while (!addon.wait(this.#handle, waitSliceMs, rgba));
    return this.#collect(this.tasks.length, rgba);
  }

  cancel(): void {
    this.#unwatch();
    addon.cancel(this.#handle, false);
  }

  #collect(count: number, rgba?: Uint8Array): (TaskReply<T> | PdfError)[] {
    this.#unwatch();
    const outcomes = addon.collect(this.#handle);
    this.call.signal?.throwIfAborted();
    if (!Array.isArray(outcomes)) throw this.#toError(outcomes);
    return outcomes.slice(0, count).map((outcome, index) => {
      if (outcome.status !== "ok") return this.#toError(outcome, this.tasks[index]);
      try {
        const reply = JSON.parse(outcome.text);
        const data = rgba ?? outcome.data;
        if (data) reply.data = data;
        return reply;
      } catch {
        return this.#toError({ status: "crashed", text: "its reply was unreadable" }, this.tasks[index]);
      }
    });
  }

  #toError(outcome: Outcome, task?: Task): PdfError {
    const page = task && "page" in task ? task.page : undefined;
    return this.pdf.nameFileIn(outcome.status === "deadline" ? this.call.timeout : toError(outcome, this.pdf, page));
  }
}

/** The system provides memory when it is first written, which takes longer than the copy. Now the thread is idle. */
function roomForPixels(task: Task | undefined): Uint8Array | undefined {
  if (task?.operation !== "render" || task.output !== "rgba") return undefined;
  const rgba = new Uint8Array(task.width * task.height * 4);
  for (let at = 0; at < rgba.length; at += memoryPageBytes) rgba[at] = 0xff;
  return rgba;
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
      return page === undefined ? new PdfFormatError(undefined, options) : pageFailure(page, options);
    case "too_large":
      return new PdfError("budget", `${subject} has more than the limit of 8 MB of text`, options);
    case "postponed":
      return new Postponed();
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
