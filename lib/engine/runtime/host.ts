// The defaults that depend on the machine.

import { availableParallelism, fs, join } from "./built-ins.js";

function readNumbers(path: string): number[] {
  try {
    return fs.readFileSync(path, "utf8").trim().split(" ").map(Number);
  } catch {
    return [];
  }
}

/** Cores, within a container's CPU quota, which Node 20 does not take into account. */
export function usableCores(cgroupRoot = "/sys/fs/cgroup"): number {
  const [quota = 0, period = 1] = ["cpu.max", "cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"].flatMap((file) =>
    readNumbers(join(cgroupRoot, file)),
  );
  return Math.min(availableParallelism(), quota > 0 ? Math.ceil(quota / period) : Number.POSITIVE_INFINITY);
}

export function hostFontDirs(): string[] {
  const isMac = process.platform === "darwin";
  const shared = isMac ? ["/System/Library/Fonts", "/Library/Fonts"] : ["/usr/share/fonts", "/usr/local/share/fonts"];
  const personal = isMac ? ["Library/Fonts"] : [".local/share/fonts", ".fonts"];
  const home = process.env.HOME;
  return home ? [...shared, ...personal.map((dir) => join(home, dir))] : shared;
}
