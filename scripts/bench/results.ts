// What a run reports. The JSON file is this, with null for NaN.
import type { Fault } from "./contest.js";
import type { EngineName } from "./entry.js";
import type { Figures, Verdict } from "./figures.js";
import type { Job } from "./runner/protocol.js";
import type { Skipped } from "./survey.js";

export type Row = Figures & { name: string; engine: EngineName; roundsMs: number[] };

export type ScenarioResult = {
  name: string;
  title: string;
  headline: boolean;
  /** Of the first row, in one round. */
  work?: { jobs: Job[]; pages: number; repeats: number; inFlight: number };
  rows: Row[];
  targets: Verdict[];
  faults: Fault[];
};

export type Results = {
  date: string;
  command: string;
  machine: { cpu: string; cores: number; system: string; node: string; loadAverage: number };
  peers: Record<string, string>;
  skipped: Skipped[];
  scenarios: ScenarioResult[];
};

/** Three significant digits, or all the whole ones. */
export function formatNumber(value: number): string {
  if (!Number.isFinite(value)) return "-";
  return value.toFixed(Math.abs(value) >= 99.95 ? 0 : Math.abs(value) >= 9.995 ? 1 : 2);
}

export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const describeMachine = ({ cpu, cores, system, node }: Results["machine"]) =>
  `${counted(cores, "core")} of ${cpu}, ${system}, Node ${node}`;
