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

function usualFontDirs(): { shared: string[]; personal: string[] } {
  switch (process.platform) {
    case "darwin":
      return { shared: ["/System/Library/Fonts", "/Library/Fonts"], personal: ["Library/Fonts"] };
    case "win32":
      return {
        shared: [join(process.env.SystemRoot ?? "C:\\Windows", "Fonts")],
        personal: ["AppData/Local/Microsoft/Windows/Fonts"],
      };
    default:
      return { shared: ["/usr/share/fonts", "/usr/local/share/fonts"], personal: [".local/share/fonts", ".fonts"] };
  }
}

export function hostFontDirs(): string[] {
  const { shared, personal } = usualFontDirs();
  const home = process.platform === "win32" ? process.env.USERPROFILE : process.env.HOME;
  return home ? [...shared, ...personal.map((dir) => join(home, dir))] : shared;
}
