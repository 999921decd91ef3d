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
const total = (values: number[]) => values.reduce((sum, value) => sum + value, 0) || Number.NaN;

function family(pid: number): number[] {
  const children = list(`${pid}/task`).flatMap((task) => read(`${pid}/task/${task}/children`).match(/\d+/g) ?? []);
  return [pid, ...children.map(Number).flatMap(family)];
}

/** User and system time of a process and of the children that it has reaped. Linux counts in hundredths. */
export function cpuMsOfStat(stat: string): number {
  const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  return fields.slice(11, 15).reduce((sum, ticks) => sum + Number(ticks) * 10, 0);
}

export const treeCpuMs = (pid: number) => total(family(pid).map((member) => cpuMsOfStat(read(`${member}/stat`))));

const mapping = /^[\da-f]+-\S+ \S+ \S+ \S+ (\d+) *([^\n]*).*?^Pss: +(\d+)/gms;

/** Proportional set size: a page that several processes map is divided among them. */
export function pssBytes(smaps: string, exceptMemoryFiles: ReadonlyMap<number, unknown>): number {
  let bytes = 0;
  for (const [, inode, name = "", kilobytes] of smaps.matchAll(mapping)) {
    if (!(name.startsWith("/memfd:") && exceptMemoryFiles.has(Number(inode)))) bytes += Number(kilobytes) * 1024;
  }
  return bytes;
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
  const files = new Map(members.flatMap(memoryFiles));
  return total([...files.values(), ...members.map((member) => pssBytes(read(`${member}/smaps`), files))]) / 1e6;
}
