import { channel } from "node:diagnostics_channel";
import { PdfError } from "./errors.js";
import { milliseconds } from "./numbers.js";
import type { Pool } from "./pool.js";
import type { CallOptions } from "./types.js";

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
let lastId = 0;

/** The limits of one public call, which all of its jobs share. */
export class Call {
  readonly id = ++lastId;
  readonly signal: AbortSignal | undefined;
  readonly deadlineMs: number;
  readonly startedAt = performance.now();
  bytes = 0;

  constructor(options: CallOptions = {}) {
    this.signal = options.signal;
    this.deadlineMs = milliseconds("deadlineMs", options.deadlineMs ?? 180_000);
  }

  get remainingMs(): number {
    return Math.max(0, this.startedAt + this.deadlineMs - performance.now());
  }

  get timeout(): PdfError {
    return new PdfError(
      "timeout",
      `The PDF took longer than the call's deadline of ${this.deadlineMs} ms (deadlineMs)`,
    );
  }
}

/** Admits, counts and announces an engine's calls. */
export class Calls {
  completed = 0;
  failed = 0;

  constructor(readonly pool: Pool) {}

  async run<T>(operation: string, options: CallOptions, work: (call: Call) => Promise<T>): Promise<T> {
    const call = this.#start(operation, options);
    let admitted = false;
    try {
      call.signal?.throwIfAborted();
      this.pool.admitCall();
      admitted = true;
      return this.#end(operation, call, await work(call));
    } catch (error) {
      throw this.#fail(operation, call, error);
    } finally {
      if (admitted) this.pool.releaseCall(call.bytes);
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

  #end<T>(operation: string, call: Call, result: T): T {
    this.completed++;
    announceEnd(operation, call);
    return result;
  }

  #fail(operation: string, call: Call, error: unknown): unknown {
    this.failed++;
    announceEnd(operation, call, error instanceof PdfError ? error.code : call.signal?.aborted ? "aborted" : "unknown");
    return error;
  }
}

function announceEnd(operation: string, { id, startedAt, bytes }: Call, error?: string): void {
  if (!jobEvents.hasSubscribers) return;
  const event: JobEvent = { id, operation, phase: "end", durationMs: performance.now() - startedAt };
  jobEvents.publish({ ...event, ...(bytes > 0 && { bytes }), ...(error && { error }) });
}
