import { setMaxListeners } from "node:events";

export type Scope = {
  signal: AbortSignal;
  /** Wraps one of the caller's callbacks, so that its exception ends the call and is not taken for a model's. */
  guard<T>(callback?: (value: T) => void): ((value: T) => void) | undefined;
};

/** Runs one call. An abort rejects it at once, and however it ends, whatever it started is stopped. */
export async function withScope<T>(callerSignal: AbortSignal | undefined, work: (scope: Scope) => Promise<T>) {
  callerSignal?.throwIfAborted();
  const controller = new AbortController();
  const { signal } = controller;
  // Ten files and their requests all listen at once.
  setMaxListeners(0, signal);
  const forward = () => controller.abort(callerSignal?.reason);
  const guard: Scope["guard"] = (callback) =>
    callback &&
    ((value) => {
      try {
        if (!signal.aborted) callback(value);
      } catch (error) {
        controller.abort(error);
      }
    });
  callerSignal?.addEventListener("abort", forward);
  try {
    return await new Promise<T>((resolve, reject) => {
      signal.addEventListener("abort", () => reject(signal.reason));
      work({ signal, guard }).then(resolve, reject);
    });
  } finally {
    callerSignal?.removeEventListener("abort", forward);
    controller.abort();
  }
}
