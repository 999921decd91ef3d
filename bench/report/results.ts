// What a run reports. The JSON file is this, with null for NaN.
import type { Fault, Player } from "../contest.js";
import type { EngineName } from "../entry.js";
import type { Scores } from "../quality.js";
import type { Job } from "../runner/protocol.js";
import type { Skipped } from "../work/survey.js";
import type { FileTimes, Measured, Verdict } from "./figures.js";

export type Row = Measured & { engine: EngineName; jobs: Job[]; jobsMs: number[] };

export type ScenarioResult = {
  name: string;
  title: string;
  headline: boolean;
  about: string;
  rows: Row[];
  targets: Verdict[];
  /** From the file on which we do worst. */
  byFile?: { against: string; files: FileTimes[] };
  faults: Fault[];
  elapsedSeconds: number;
};

export type QualityResult = {
  name: "quality";
  rows: (Scores & { name: string; failed: string[] })[];
  targets: Verdict[];
};

export type Results = {
  date: string;
  command: string;
  machine: { cpu: string; cores: number; system: string; node: string; loadAverage: number };
  peers: Record<string, string>;
  skipped: Skipped[];
  scenarios: ScenarioResult[];
  quality?: QualityResult;
};

/** Three significant digits, or all the whole ones. */
export function formatNumber(value: number): string {
  if (!Number.isFinite(value)) return "-";
  if (Math.abs(value) >= 99.95) return value.toFixed(0);
  return Math.abs(value) < 0.1 ? value.toFixed(3) : value.toPrecision(3);
}

/** A figure with its spread, if it has any. */
export function formatSpread(value: number, [least, most] = [value, value], unit = ""): string {
  const [from, to] = [formatNumber(least), formatNumber(most)];
  return `${formatNumber(value)}${unit}${from === to ? "" : ` (${from} to ${to})`}`;
}

export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const describeMachine = ({ cpu, cores, system, node }: Results["machine"]) =>
  `${counted(cores, "core")} of ${cpu}, ${system}, Node ${node}`;

export function describeWork({ jobs, repeats, inFlight }: Player): string {
  const pages = jobs.reduce((sum, job) => sum + job.pages, 0);
  const parts = [counted(jobs.length, "file"), counted(pages, "page")];
  if (repeats > 1) parts.push(`${repeats} times over`);
  if (inFlight > 1) parts.push(`${inFlight} jobs in flight`);
  return parts.join(", ");
}
