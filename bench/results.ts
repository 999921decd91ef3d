// What a run reports. The JSON file is this, with null for NaN.
import type { Fault, Player } from "./contest.js";
import type { EngineName } from "./entry.js";
import type { Figures, Verdict } from "./figures.js";
import type { Scores } from "./quality.js";
import type { Job } from "./runner/protocol.js";
import type { Skipped } from "./survey.js";

export type Row = Figures & { name: string; engine: EngineName; jobs: Job[]; roundsMs: number[] };

export type ScenarioResult = {
  name: string;
  title: string;
  headline: boolean;
  about: string;
  rows: Row[];
  targets: Verdict[];
  faults: Fault[];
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
