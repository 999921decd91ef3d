// Runs one scenario: each entry alone, for its memory and its output, and then all of them in turns.
import { mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Contestant, type Launch } from "./contestant.js";
import type { Entry, Work } from "./entry.js";
import { findFault } from "./output-check.js";
import { treeCpuMs, treeMemoryMb } from "./process-tree.js";
import { type Measured, measure, timesByJob } from "./report/figures.js";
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
export type Standing = { player: Player; jobsMs: number[]; figures: Measured };

const defaultRounds = { least: 5, most: 11 };
const roundsBudgetMs = 10_000;
/** Lets the last turn's background work, such as garbage collection, end. */
const pauseMs = 30;
const memorySampleMs = 20;

export const pagesOf = ({ jobs, repeats }: Player) => repeats * jobs.reduce((sum, { pages }) => sum + pages, 0);

/** An entry whose output was checked. Its process lives on, warmed up by that round. */
type Lane = { player: Player; contestant: Contestant; checked: Round; idleMb: number; peakMb: number };

/** Saving outputs and sampling memory both take time, so this round is not one of the timed ones. */
async function runUntimed(contestant: Contestant, folder: string) {
  await contestant.reply();
  const idleMb = treeMemoryMb(contestant.pid);
  let peakMb = idleMb;
  const sample = () => {
    peakMb = Math.max(peakMb, treeMemoryMb(contestant.pid));
  };
  const sampler = setInterval(sample, memorySampleMs);
  const checked = await contestant.round(folder).finally(() => clearInterval(sampler));
  sample();
  return { checked, idleMb, peakMb };
}

async function qualify(players: Player[], settings: ContestSettings, faults: Fault[]): Promise<Lane[]> {
  const lanes = [];
  for (const player of players) {
    settings.progress(`checking ${player.name}`);
    const folder = mkdtempSync(join(settings.scratch, "output-"));
    const contestant = new Contestant(settings.launch(player));
    try {
      const trial = await runUntimed(contestant, folder);
      const found = [];
      for (const [index, job] of player.jobs.entries()) {
        const cause = trial.checked.errors?.[index] ?? (await findFault(folder, index, job, player.checks));
        if (cause !== undefined) found.push({ entry: player.name, path: job.path, cause });
      }
      // An engine that can read nothing must not take every file from the others.
      if (found.length === player.jobs.length) throw new Error(found[0]?.cause ?? "no file is left for it");
      faults.push(...found);
      lanes.push({ player, contestant, ...trial });
    } catch (error) {
      faults.push({ entry: player.name, cause: (error as Error).message });
      await contestant.stop();
    } finally {
      rmSync(folder, { recursive: true });
    }
  }
  return lanes;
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

async function race(qualified: Lane[], settings: ContestSettings, faults: Fault[]): Promise<Standing[]> {
  const lanes = new Set(
    qualified.map((lane) => ({ ...lane, rounds: [] as Round[], cpuBeforeMs: treeCpuMs(lane.contestant.pid) })),
  );
  const end = performance.now() + roundsBudgetMs;
  const { least, most } = settings.rounds ? { least: settings.rounds, most: settings.rounds } : defaultRounds;
  for (let count = 0; count < least || (count < most && performance.now() < end); count++) {
    for (const lane of lanes) {
      settings.progress(`round ${count + 1}: ${lane.player.name}`);
      try {
        lane.rounds.push(await timedRound(lane.contestant, lane.checked));
      } catch (error) {
        faults.push({ entry: lane.player.name, cause: (error as Error).message });
        lanes.delete(lane);
        await lane.contestant.stop();
      }
    }
  }
  return [...lanes].map(({ player, rounds, contestant, cpuBeforeMs, idleMb, peakMb }) => ({
    player,
    jobsMs: timesByJob(rounds),
    figures: measure(player.name, rounds, pagesOf(player), {
      cpuMs: treeCpuMs(contestant.pid) - cpuBeforeMs,
      idleMb,
      peakMb,
    }),
  }));
}

export async function runContest(players: Player[], settings: ContestSettings) {
  const faults: Fault[] = [];
  for (let remaining = players; ; ) {
    const known = faults.length;
    const lanes = await qualify(remaining, settings, faults);
    const lost = new Set(faults.slice(known).flatMap(({ path }) => path ?? []));
    const standings = lost.size === 0 && (await race(lanes, settings, faults));
    await Promise.all(lanes.map(({ contestant }) => contestant.stop()));
    if (standings) return { standings, faults };
    remaining = lanes.map(({ player }) => ({ ...player, jobs: player.jobs.filter(({ path }) => !lost.has(path)) }));
  }
}
