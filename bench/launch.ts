import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Player, pagesOf } from "./contest.js";
import type { Launch } from "./contestant.js";
import { bareProgram, runner, scratch } from "./installation.js";
import { type Assignment, dpi } from "./runner/protocol.js";

export type LaunchSettings = { node: string; modelEnv: Record<string, string>; watchLoop?: boolean };

let launches = 0;

export function toLaunch(player: Player, { node, modelEnv, watchLoop }: LaunchSettings): Launch {
  const { adapter, operation, processes, jobs, primer, repeats, inFlight } = player;
  // None of the user's keys, proxies or Node options reaches an engine.
  const env = { PATH: process.env.PATH, HOME: process.env.HOME, PINCER_BENCH_MODEL: JSON.stringify(modelEnv) };
  const timeoutMs = 60_000 + 200 * pagesOf(player);
  if (adapter === "bare") {
    const args = [operation, dpi, processes, inFlight, repeats, ...jobs.flatMap(({ path, pages }) => [path, pages])];
    return { command: bareProgram, args: args.map(String), env, timeoutMs };
  }
  const loopResolutionMs = watchLoop ? 1 : 10;
  const assignment: Assignment = { adapter, operation, jobs, primer, repeats, inFlight, loopResolutionMs };
  const path = join(scratch, `assignment-${launches++}.json`);
  writeFileSync(path, JSON.stringify(assignment));
  return { command: node, args: [runner, path], env, timeoutMs };
}
