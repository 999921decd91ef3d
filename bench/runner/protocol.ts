// What passes between the harness, the process that runs one engine, and that engine's adapter.

export const dpi = 96;
export const textPages = 20;
export const imagePages = 4;
export const mostFileMb = 100;
/** Most reports have some of its words, so that there are pages to choose. */
export const question = "What does it say about revenue, costs, safety and the results of the year?";
/** For every budget of text or pixels. */
export const unlimited = 2 ** 31 - 1;
/** The path of our command line, which is filled in when the runner is compiled. */
export const cli = process.env.PINCER_CLI as string;

/** The first `pages` pages of a file. */
export type Job = { path: string; pages: number };
export type LoadedJob = Job & { bytes: Buffer };

export type Output = {
  text?: string;
  images?: Uint8Array[];
  /** Replaces the time that the call took, where the result came before the call ended. */
  elapsedMs?: number;
};

export type Operation = (job: LoadedJob) => Promise<Output>;

export type Assignment = {
  adapter: string;
  operation: string;
  jobs: Job[];
  primer?: Job;
  /** How often a round goes through the jobs. */
  repeats: number;
  inFlight: number;
  loopResolutionMs: number;
};

/**
 * A runner answers each line of its input with a round, as a line of JSON on descriptor 3. An empty line asks for
 * a timed round. Any other is a folder for the outputs: `<job>-<part>.txt` in UTF-16 and `<job>-<page>.png`, from 0.
 */
export type Round = {
  timeMs: number;
  latenciesMs: number[];
  textChars: number;
  pngBytes: number;
  /** Of the runner's own process, without its children. */
  hostCpuMs?: number;
  loopDelaysMs?: number[];
  /** The cause for each job that failed, by its index. */
  errors?: Record<number, string>;
};

export const replyDescriptor = 3;

export const pageNumbers = ({ pages }: Job) => Array.from({ length: pages }, (_, index) => index + 1);
