import type { Target } from "../entry.js";
import type { Job, Round } from "../runner/protocol.js";

/** What is measured from outside an engine's process, children included. */
export type Footprint = { cpuMs: number; idleMb: number; peakMb: number };

export type Figures = ReturnType<typeof toFigures>;

/** The nearest rank; NaN if there are no values. */
export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.max(0, Math.ceil(values.length * share) - 1)] ?? Number.NaN;
}

/** `footprint.cpuMs` is for all rounds together. */
function toFigures(rounds: readonly Round[], pages: number, footprint: Footprint) {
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
    meanJobMs: latencies.reduce((sum, ms) => sum + ms, 0) / latencies.length,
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

/** `range` is the least and the greatest value that single rounds give. */
export type Verdict = Omit<Target, "value"> & { value: number; range?: [number, number]; met?: boolean };

/** NaN is neither met nor missed. */
export function toVerdict(target: Omit<Target, "value">, value: number): Verdict {
  const { atLeast, atMost } = target;
  if (Number.isNaN(value) || (atLeast ?? atMost) === undefined) return { ...target, value };
  return { ...target, value, met: value >= (atLeast ?? value) && value <= (atMost ?? value) };
}

/** An entry's figures over all its rounds, and for each alone. */
export type Measured = Figures & { name: string; rounds: Figures[] };

export function measure(name: string, rounds: readonly Round[], pages: number, footprint: Footprint): Measured {
  const ofOne = { ...footprint, cpuMs: footprint.cpuMs / rounds.length };
  return {
    name,
    ...toFigures(rounds, pages, footprint),
    rounds: rounds.map((round) => toFigures([round], pages, ofOne)),
  };
}

export function judge(target: Target, rows: readonly Measured[]): Verdict {
  const valueWith = (figuresOf: (row: Measured) => Figures | undefined) =>
    target.value((entry, figure = "timeMs") => {
      const row = rows.find(({ name }) => name === entry);
      return (row && figuresOf(row)?.[figure]) ?? Number.NaN;
    });
  const value = valueWith((row) => row);
  const values = [value, ...(rows[0]?.rounds ?? []).map((_, index) => valueWith(({ rounds }) => rounds[index]))];
  return { ...toVerdict(target, value), range: [Math.min(...values), Math.max(...values)] };
}

/** Each job's median time, where a round does the jobs once and in order. */
export const timesByJob = (rounds: readonly Round[]): number[] =>
  (rounds[0]?.latenciesMs ?? []).map((_, job) =>
    percentile(
      rounds.map(({ latenciesMs }) => latenciesMs[job] ?? Number.NaN),
      0.5,
    ),
  );

export type FileTimes = { path: string; oursMs: number; theirsMs: number; speed: number };

/** The files of both entries, from the one on which ours does worst. */
export function compareFiles(...[ours, theirs]: ({ jobs: Job[]; jobsMs: number[] } | undefined)[]): FileTimes[] {
  if (!ours || !theirs) return [];
  return ours.jobs
    .map(({ path }, index) => {
      const [oursMs = Number.NaN, theirsMs = Number.NaN] = [ours.jobsMs[index], theirs.jobsMs[index]];
      return { path, oursMs, theirsMs, speed: theirsMs / oursMs };
    })
    .sort((a, b) => a.speed - b.speed);
}
