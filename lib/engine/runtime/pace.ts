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
