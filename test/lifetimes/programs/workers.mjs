import { spawnSync } from "node:child_process";
import { setTimeout } from "node:timers/promises";

/** The ids of this process's PDFium workers, dead ones that nobody has collected included. */
export function workerIds() {
  const { stdout } = spawnSync("pgrep", ["-P", String(process.pid), "pdf-pincer"], { encoding: "utf8" });
  return stdout.split("\n").filter(Boolean);
}

/** The test's time limit ends a wait that never does. */
export async function until(condition) {
  while (!condition()) await setTimeout(10);
}
