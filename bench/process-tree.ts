// CPU time and memory of a process with all its descendants, from /proc. Where there is none, they are NaN.
import { readdirSync, readFileSync, readlinkSync, statSync } from "node:fs";

/** Processes, threads and descriptors come and go while they are being read. */
function orElse<T>(read: () => T, fallback: T): T {
  try {
    return read();
  } catch {
    return fallback;
  }
}

const read = (path: string) => orElse(() => readFileSync(`/proc/${path}`, "latin1"), "");
const list = (path: string) => orElse(() => readdirSync(`/proc/${path}`), []);
const total = (values: number[]) => values.reduce((sum, value) => sum + value, 0);

function family(pid: number): number[] {
  const children = list(`${pid}/task`).flatMap((task) => read(`${pid}/task/${task}/children`).match(/\d+/g) ?? []);
  return [pid, ...children.map(Number).flatMap(family)];
}

/** User and system time of a process and of the children that it has reaped. Linux counts in hundredths. */
export function cpuMsOfStat(stat: string): number {
  const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  return fields.slice(11, 15).reduce((sum, ticks) => sum + Number(ticks) * 10, 0);
}

export const treeCpuMs = (pid: number) =>
  total(family(pid).map((member) => cpuMsOfStat(read(`${member}/stat`)))) || Number.NaN;

const mapping = /^[\da-f]+-\S+ \S+ (\S+ \S+ (\d+)) *([^\n]*).*?^Rss: +(\d+).*?^Pss: +(\d+).*?^Anonymous: +(\d+)/gms;

/**
 * Counts each page of these processes once, given their smaps and the sizes of their open memory files by inode.
 * PSS does that for memory. For files such as Node itself it would give a share to unrelated processes, so a mapped
 * file counts as much as is resident in the process that has the most of it.
 */
export function residentBytes(smapsOfEach: readonly string[], memoryFiles: ReadonlyMap<number, number>): number {
  const mappedFiles = new Map<string, number>();
  let kilobytes = 0;
  for (const [, place = "", inode, name = "", rss, pss, anonymous] of smapsOfEach.join("").matchAll(mapping)) {
    if (name.startsWith("/memfd:") && memoryFiles.has(Number(inode))) continue;
    const isFile = name.startsWith("/") && !name.endsWith("(deleted)");
    kilobytes += Number(isFile ? anonymous : pss);
    if (isFile) mappedFiles.set(place, Math.max(mappedFiles.get(place) ?? 0, Number(rss) - Number(anonymous)));
  }
  return total([kilobytes, ...mappedFiles.values()]) * 1024 + total([...memoryFiles.values()]);
}

/** A memory file that is open takes memory whether or not it is mapped, and PSS would miss that. */
function memoryFiles(pid: number): [inode: number, bytes: number][] {
  const inspect = (path: string): [number, number][] => {
    if (!readlinkSync(path).startsWith("/memfd:")) return [];
    const { ino, blocks } = statSync(path);
    return [[ino, blocks * 512]];
  };
  return list(`${pid}/fd`).flatMap((fd) => orElse(() => inspect(`/proc/${pid}/fd/${fd}`), []));
}

export function treeMemoryMb(pid: number): number {
  const members = family(pid);
  const smaps = members.map((member) => read(`${member}/smaps`));
  return residentBytes(smaps, new Map(members.flatMap(memoryFiles))) / 1e6 || Number.NaN;
}
