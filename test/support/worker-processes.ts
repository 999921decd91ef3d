// What Linux says about this process and its PDFium workers.
import { readdirSync, readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";

/** Empty if the process or thread has ended meanwhile. */
export function readProc(path: string): string {
  try {
    return readFileSync(`/proc/${path}`, "utf8");
  } catch {
    return "";
  }
}

/** This process's own workers, with those that have died and are not yet collected. */
export const workerIds = (): number[] =>
  readdirSync("/proc")
    .filter((name) => /^\d+$/.test(name))
    .filter((id) => /^\d+ \(pdf-pincer-work\) \S (\d+)/.exec(readProc(`${id}/stat`))?.[1] === `${process.pid}`)
    .map(Number);

/** False if it had already been collected. */
export function killWorker(id: number): boolean {
  try {
    return process.kill(id, "SIGKILL");
  } catch {
    return false;
  }
}

export const descriptorCount = () => readdirSync("/proc/self/fd").length;

/** `field` is a line of /proc/<id>/status, such as VmRSS or RssShmem. */
export function memoryMb(id: number, field = "VmRSS"): number {
  return Number(new RegExp(`^${field}:\\s*(\\d+)`, "m").exec(readProc(`${id}/status`))?.[1] ?? 0) / 1024;
}

/** Polls, and throws rather than hang. */
export async function until(condition: () => unknown, limitMs = 20_000): Promise<void> {
  const giveUpAt = performance.now() + limitMs;
  while (!condition()) {
    if (performance.now() > giveUpAt) throw new Error(`Still not so after ${limitMs} ms: ${condition}`);
    await setTimeout(1);
  }
}
