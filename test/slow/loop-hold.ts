import { setTimeout } from "node:timers/promises";
import { readProc } from "../support/worker-processes.js";

/** The longest that any file may keep the event loop from turning. */
export const maxHoldMs = 50;

/** `cpuMs` leaves out time in which other programs had the processor, so it means something on a busy machine too. */
export type LoopHold = { wallMs: number; cpuMs: number };

const readClocks = (): LoopHold => ({
  wallMs: performance.now(),
  cpuMs: Number.parseInt(readProc("thread-self/schedstat"), 10) / 1e6,
});

/** The result of `work`, and the longest stretch during it without a turn of the event loop. */
export async function withLoopHold<T>(work: () => Promise<T>): Promise<[T, LoopHold]> {
  const longest = { wallMs: 0, cpuMs: 0 };
  let last = readClocks();
  const timer = setInterval(() => {
    const now = readClocks();
    for (const clock of ["wallMs", "cpuMs"] as const) {
      longest[clock] = Math.max(longest[clock], Math.round(now[clock] - last[clock]));
    }
    last = now;
  }, 1);
  try {
    const result = await work();
    await setTimeout(2);
    return [result, longest];
  } finally {
    clearInterval(timer);
  }
}
