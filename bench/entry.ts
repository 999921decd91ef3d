// The terms in which scenarios are written.
import type { Figures } from "./report/figures.js";
import type { AdapterName, OperationName } from "./runner/adapters.js";
import type { Job } from "./runner/protocol.js";
import type { Workload } from "./work/workload.js";

export const engines = ["pdf-pincer", "clawpdf", "liteparse", "mupdf", "pdfjs", "pdf-inspector", "bare"] as const;
export type EngineName = (typeof engines)[number];

/** `text` and `images` are compared with a reference. An `answer` need only be there. */
export type Check = "text" | "images" | "answer";

export type Work = {
  jobs: Job[];
  checks: Check[];
  /** How often a round goes through the jobs. Default 1. */
  repeats?: number;
  /** Default 1. */
  inFlight?: number;
  /** Runs before the idle memory is taken, to load what is loaded on first use. */
  primer?: Job;
};

/** A row of a scenario's table. It may have work of its own. */
export type Entry = Partial<Work> & {
  name: string;
  engine: EngineName;
  adapter: AdapterName | "bare";
  operation: string;
  /** Of the bare program. */
  processes?: number;
};

export const entry = <Name extends AdapterName>(
  name: string,
  engine: EngineName,
  adapter: Name,
  operation: OperationName<Name>,
  work?: Partial<Work>,
): Entry => ({ name, engine, adapter, operation, ...work });

/** NaN for an entry that did not run. */
export type Lookup = (entry: string, figure?: keyof Figures) => number;

/** With neither bound, it is only reported. */
export type Target = { label: string; unit: string; value(of: Lookup): number; atLeast?: number; atMost?: number };

type Plan = Work & { entries: Entry[] };

export type Scenario = {
  title: string;
  /** Says what the work is, where a count of the first entry's files and pages would not. */
  about?: string;
  /** Time the event loop each millisecond, at some cost in CPU. */
  watchLoop?: true;
  /** Drawn in the chart. */
  headline?: true;
  plan(workload: Workload): Plan | Promise<Plan>;
  targets: Target[];
  /** Lists the files on which we do worst against this entry. `atLeast` is a target for the very worst. */
  byFile?: { against: string; atLeast?: number };
};
