import { PdfError } from "../errors.js";
import { milliseconds } from "../numbers.js";
import type { CallOptions } from "../types.js";
import { onAbort } from "./abort.js";
import { addon } from "./addon.js";
import { channel } from "./built-ins.js";
import type { Pool, QueueSlot } from "./pool.js";

/** Published on the `pdf-pincer:job` diagnostics channel when a call starts and when it ends. */
export type JobEvent = {
  id: number;
  operation: string;
  phase: "start" | "end";
  durationMs?: number;
  /** The size of the PDF, if this call loaded it. */
  bytes?: number;
  /** A `PdfError` code, `aborted` or `unknown`. Absent on success. */
  error?: string;
};

const jobEvents = channel("pdf-pincer:job");
/** Frees the place of a stream that its consumer dropped without ending it. */
const droppedStreams = new FinalizationRegistry<QueueSlot>((slot) => slot.release());
let lastId = 0;

/** The limits of one public call, which all of its jobs share. */
export class Call {
  readonly id = ++lastId;
  readonly signal: AbortSignal | undefined;
  readonly deadlineMs: number;
  readonly startedAt = addon.awakeMs();
  slot: QueueSlot | undefined;
  bytes = 0;
  #deadlineStart = this.startedAt;

  constructor(options: CallOptions = {}) {
    this.signal = options.signal;
    this.deadlineMs = milliseconds("deadlineMs", options.deadlineMs ?? 180_000);
  }

  get remainingMs(): number {
    return Math.max(0, this.#deadlineStart + this.deadlineMs - addon.awakeMs());
  }

  /** For a stream, whose deadline bounds each wait for more pages. */
  restartDeadline(): void {
    this.#deadlineStart = addon.awakeMs();
  }

  get timeout(): PdfError {
    return new PdfError(
      "timeout",
      `The PDF took longer than the call's deadline of ${this.deadlineMs} ms (deadlineMs)`,
    );
  }

  /** Counts the PDF's size, or as much of it as has arrived, against the queue's limit. */
  hold(bytes: number): void {
    this.slot?.hold(bytes);
    this.bytes = bytes;
  }

  /** Ends with `work`, or at once with an abort or the deadline, which the signal given to `work` then tells it of. */
  async race<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const stop = new AbortController();
    const timer = setTimeout(() => stop.abort(this.timeout), this.remainingMs);
    const unwatch = onAbort(this.signal, () => stop.abort(this.signal?.reason));
    try {
      return await new Promise((resolve, reject) => {
        stop.signal.addEventListener("abort", () => reject(stop.signal.reason));
        work(stop.signal).then(resolve, reject);
      });
    } finally {
      clearTimeout(timer);
      unwatch();
    }
  }
}

/** Admits, counts and announces an engine's calls. */
export class Calls {
  completed = 0;
  failed = 0;

  constructor(readonly pool: Pool) {}

  async run<T>(operation: string, options: CallOptions, work: (call: Call) => Promise<T>): Promise<T> {
    const call = this.#start(operation, options);
    try {
      this.#admit(call);
      return this.#end(operation, call, await work(call));
    } catch (error) {
      throw this.#fail(operation, call, error);
    }
  }

  /** A stream is one call, from its first `next()` until it ends or its consumer leaves. */
  async *runStream<T>(operation: string, options: CallOptions, work: (call: Call) => AsyncIterable<T>) {
    const call = this.#start(operation, options);
    let hasFailed = false;
    try {
      droppedStreams.register(call, this.#admit(call), call);
      yield* work(call);
    } catch (error) {
      hasFailed = true;
      throw this.#fail(operation, call, error);
    } finally {
      droppedStreams.unregister(call);
      if (!hasFailed) this.#end(operation, call, undefined);
    }
  }

  /** A thread that blocks cannot pile up work, so its calls are never turned away. */
  runSync<T>(operation: string, work: (call: Call) => T): T {
    const call = this.#start(operation, {});
    try {
      return this.#end(operation, call, work(call));
    } catch (error) {
      throw this.#fail(operation, call, error);
    }
  }

  #start(operation: string, options: CallOptions): Call {
    const call = new Call(options);
    if (jobEvents.hasSubscribers) jobEvents.publish({ id: call.id, operation, phase: "start" } satisfies JobEvent);
    return call;
  }

  #admit(call: Call): QueueSlot {
    call.signal?.throwIfAborted();
    call.slot = this.pool.admit();
    return call.slot;
  }

  #end<T>(operation: string, call: Call, result: T): T {
    call.slot?.release();
    this.completed++;
    announceEnd(operation, call);
    return result;
  }

  #fail(operation: string, call: Call, error: unknown): unknown {
    call.slot?.release();
    this.failed++;
    const isAbort = call.signal?.aborted && error === call.signal.reason;
    announceEnd(operation, call, isAbort ? "aborted" : error instanceof PdfError ? error.code : "unknown");
    return error;
  }
}

function announceEnd(operation: string, { id, startedAt, bytes }: Call, error?: string): void {
  if (!jobEvents.hasSubscribers) return;
  const event: JobEvent = { id, operation, phase: "end", durationMs: addon.awakeMs() - startedAt };
  jobEvents.publish({ ...event, ...(bytes > 0 && { bytes }), ...(error && { error }) });
}
