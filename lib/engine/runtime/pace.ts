// Node hands over up to a thousand finished jobs in a row. While the workers keep up with the code that uses their
// results, no timer or socket would get a turn.

import { nowMs, timers } from "./built-ins.js";

const sliceMs = 2;

const waiting: (() => void)[] = [];
let sliceStart: number | undefined;

function startSlice(): void {
  sliceStart = nowMs();
  timers.setImmediate(() => {
    sliceStart = undefined;
    if (waiting.length === 0) return;
    startSlice();
    waiting.shift()?.();
  });
}

/** Nothing while this turn of the event loop has time left, and after that a promise of a later turn. */
export function pace(): Promise<void> | undefined {
  if (sliceStart === undefined) startSlice();
  else if (nowMs() - sliceStart > sliceMs) return new Promise((resolve) => waiting.push(resolve));
  return undefined;
}

/** Work whose length a PDF decides. It yields wherever the event loop may have a turn. */
export type Steps<T> = Generator<void, T, void>;

export async function finishPaced<T>(steps: Steps<T>): Promise<T> {
  for (let step = steps.next(); ; step = steps.next()) {
    if (step.done) return step.value;
    const laterTurn = pace();
    if (laterTurn) await laterTurn;
  }
}

/** For a call that blocks its thread in any case. */
export function finishNow<T>(steps: Steps<T>): T {
  for (let step = steps.next(); ; step = steps.next()) if (step.done) return step.value;
}

export function* mapInSteps<T, U>(items: readonly T[], convert: (item: T) => U): Steps<U[]> {
  const results: U[] = [];
  for (const item of items) {
    results.push(convert(item));
    yield;
  }
  return results;
}
