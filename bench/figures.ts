import type { Lookup, Target } from "./entry.js";
import type { Round } from "./runner/protocol.js";

/** What is measured from outside an engine's process, children included. */
export type Footprint = { cpuMs: number; idleMb: number; peakMb: number };

export type Figures = ReturnType<typeof toFigures>;

/** The nearest rank; NaN if there are no values. */
export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.max(0, Math.ceil(values.length * share) - 1)] ?? Number.NaN;
}

/** `footprint.cpuMs` is for all rounds together. */
export function toFigures(rounds: readonly Round[], pages: number, footprint: Footprint) {
  const times = rounds.map(({ timeMs }) => timeMs);
  const latencies = rounds.flatMap(({ latenciesMs }) => latenciesMs);
  const delays = rounds.flatMap(({ loopDelaysMs = [] }) => loopDelaysMs);
  const hostCpuMs = rounds.reduce((sum, { hostCpuMs = Number.NaN }) => sum + hostCpuMs, 0);
  const timeMs = percentile(times, 0.5);
  return {
    timeMs,
    bestMs: percentile(times, 0),
    worstMs: percentile(times, 1),
    pagesPerSecond: (pages * 1000) / timeMs,
    p50Ms: percentile(latencies, 0.5),
    p99Ms: percentile(latencies, 0.99),
    cpuMs: footprint.cpuMs / rounds.length,
    hostCpuUsPerPage: (hostCpuMs * 1000) / rounds.length / pages,
    /** How many cores' worth of work the children do for each core's worth in the host. */
    coresFed: (footprint.cpuMs - hostCpuMs) / hostCpuMs,
    idleMb: footprint.idleMb,
    peakMb: footprint.peakMb,
    loopP99Ms: percentile(delays, 0.99),
    loopMaxMs: percentile(delays, 1),
    pngBytes: rounds[0]?.pngBytes || Number.NaN,
  };
}

export type Verdict = Omit<Target, "value"> & { value: number; met?: boolean };

/** NaN is neither met nor missed. */
export function toVerdict(target: Omit<Target, "value">, value: number): Verdict {
  const { atLeast, atMost } = target;
  if (Number.isNaN(value) || (atLeast ?? atMost) === undefined) return { ...target, value };
  return { ...target, value, met: value >= (atLeast ?? value) && value <= (atMost ?? value) };
}

export function judge(target: Target, rows: readonly (Figures & { name: string })[]): Verdict {
  const of: Lookup = (entry, figure = "timeMs") => rows.find(({ name }) => name === entry)?.[figure] ?? Number.NaN;
  return toVerdict(target, target.value(of));
}
