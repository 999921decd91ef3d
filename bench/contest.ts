// Runs one scenario: each entry alone, for its memory and its output, and then all of them in turns.
import { mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Contestant, type Launch } from "./contestant.js";
import type { Entry, Work } from "./entry.js";
import { type Figures, toFigures } from "./figures.js";
import { findFault } from "./output-check.js";
import { treeCpuMs, treeMemoryMb } from "./process-tree.js";
import type { Round } from "./runner/protocol.js";

export type Player = Entry & Work & { repeats: number; inFlight: number };

export type ContestSettings = {
  launch(player: Player): Launch;
  /** By default, as many as fit `roundsBudgetMs`, within `defaultRounds`. */
  rounds?: number;
  scratch: string;
  progress(step: string): void;
};

/** With a `path`, that file is left out for every entry. Without, the entry is. */
export type Fault = { entry: string; path?: string; cause: string };
export type Standing = { player: Player; roundsMs: number[]; figures: Figures };

const defaultRounds = { least: 5, most: 11 };
const roundsBudgetMs = 10_000;
/** Lets the last turn's background work, such as garbage collection, end. */
const pauseMs = 30;
const memorySampleMs = 20;

export const pagesOf = ({ jobs, repeats }: Player) => repeats * jobs.reduce((sum, { pages }) => sum + pages, 0);

type Trial = { player: Player; round: Round; idleMb: number; peakMb: number };

/** Saving outputs and sampling memory both take time, so this round is not one of the timed ones. */
async function runAlone(player: Player, folder: string, settings: ContestSettings): Promise<Trial> {
  const contestant = new Contestant(settings.launch(player));
  let sampler: NodeJS.Timeout | undefined;
  try {
    await contestant.reply();
    const idleMb = treeMemoryMb(contestant.pid);
    let peakMb = idleMb;
    const sample = () => {
      peakMb = Math.max(peakMb, treeMemoryMb(contestant.pid));
    };
    sampler = setInterval(sample, memorySampleMs);
    const round = await contestant.round(folder);
    sample();
    return { player, round, idleMb, peakMb };
  } finally {
    clearInterval(sampler);
    await contestant.stop();
  }
}

async function qualify(players: Player[], settings: ContestSettings, faults: Fault[]): Promise<Trial[]> {
  const trials = [];
  for (const player of players) {
    settings.progress(`checking ${player.name}`);
    const folder = mkdtempSync(join(settings.scratch, "output-"));
    try {
      const trial = await runAlone(player, folder, settings);
      const found = [];
      for (const [index, job] of player.jobs.entries()) {
        const cause = trial.round.errors?.[index] ?? (await findFault(folder, index, job, player.checks));
        if (cause !== undefined) found.push({ entry: player.name, path: job.path, cause });
      }
      // An engine that can read nothing must not take every file from the others.
      if (found.length === player.jobs.length) throw new Error(found[0]?.cause ?? "no file is left for it");
      faults.push(...found);
      trials.push(trial);
    } catch (error) {
      faults.push({ entry: player.name, cause: (error as Error).message });
    } finally {
      rmSync(folder, { recursive: true });
    }
  }
  return trials;
}

async function timedRound(contestant: Contestant, checked: Round): Promise<Round> {
  await sleep(pauseMs);
  const round = await contestant.round();
  const [error] = Object.values(round.errors ?? {});
  if (error !== undefined) throw new Error(error);
  // Not exactly: a font that one document loads can change how the next is drawn.
  const differs = (key: "textChars" | "pngBytes") => Math.abs(round[key] - checked[key]) > checked[key] * 0.01;
  if (differs("textChars") || differs("pngBytes")) throw new Error("its output differs from the one that was checked");
  return round;
}

async function race(trials: Trial[], settings: ContestSettings, faults: Fault[]): Promise<Standing[]> {
  const lanes = new Set(
    trials.map((trial) => ({
      ...trial,
      contestant: new Contestant(settings.launch(trial.player)),
      rounds: [] as Round[],
      cpuBeforeMs: 0,
    })),
  );
  type Lane = typeof lanes extends Set<infer Member> ? Member : never;
  const inTurns = async (step: string, take: (lane: Lane) => Promise<unknown>) => {
    for (const lane of lanes) {
      settings.progress(`${step}: ${lane.player.name}`);
      await take(lane).catch((error: Error) => {
        faults.push({ entry: lane.player.name, cause: error.message });
        lanes.delete(lane);
        return lane.contestant.stop();
      });
    }
  };

  await inTurns("starting", ({ contestant }) => contestant.reply());
  await inTurns("warming up", ({ contestant, round }) => timedRound(contestant, round));
  for (const lane of lanes) lane.cpuBeforeMs = treeCpuMs(lane.contestant.pid);
  const end = performance.now() + roundsBudgetMs;
  const { least, most } = settings.rounds ? { least: settings.rounds, most: settings.rounds } : defaultRounds;
  for (let count = 0; count < least || (count < most && performance.now() < end); count++) {
    await inTurns(`round ${count + 1}`, async (lane) =>
      lane.rounds.push(await timedRound(lane.contestant, lane.round)),
    );
  }

  const standings = [...lanes].map(({ player, rounds, contestant, cpuBeforeMs, idleMb, peakMb }) => ({
    player,
    roundsMs: rounds.map(({ timeMs }) => timeMs),
    figures: toFigures(rounds, pagesOf(player), { cpuMs: treeCpuMs(contestant.pid) - cpuBeforeMs, idleMb, peakMb }),
  }));
  await Promise.all([...lanes].map(({ contestant }) => contestant.stop()));
  return standings;
}

export async function runContest(players: Player[], settings: ContestSettings) {
  const faults: Fault[] = [];
  for (let remaining = players; ; ) {
    const known = faults.length;
    const trials = await qualify(remaining, settings, faults);
    const lost = new Set(faults.slice(known).flatMap(({ path }) => path ?? []));
    if (lost.size === 0) return { standings: await race(trials, settings, faults), faults };
    remaining = trials.map(({ player }) => ({ ...player, jobs: player.jobs.filter(({ path }) => !lost.has(path)) }));
  }
}
