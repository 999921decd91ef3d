// The process in which one engine runs its rounds.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setImmediate } from "node:timers/promises";
import { loadOperation } from "./adapters.js";
import { type Assignment, type Job, type Output, type Round, replyDescriptor } from "./protocol.js";

const assignment: Assignment = JSON.parse(readFileSync(process.argv[2] as string, "utf8"));
const load = (job: Job) => ({ ...job, bytes: readFileSync(job.path) });
const jobs = assignment.jobs.map(load);
const operation = await loadOperation(assignment.adapter, assignment.operation);

/** The returned function ends the watch, and gives how late each tick of a timer was. */
function watchLoop(resolutionMs: number): () => number[] {
  const delays: number[] = [];
  let last = performance.now();
  const tick = () => {
    const now = performance.now();
    delays.push(Math.max(0, now - last - resolutionMs));
    last = now;
  };
  const timer = setInterval(tick, resolutionMs);
  return () => {
    clearInterval(timer);
    tick();
    return delays;
  };
}

function save(folder: string, index: number, { text, images = [] }: Output): void {
  if (text !== undefined) writeFileSync(join(folder, `${index}-0.txt`), text, "utf16le");
  for (const [number, image] of images.entries()) writeFileSync(join(folder, `${index}-${number}.png`), image);
}

async function runRound(folder: string): Promise<Round> {
  const round = { latenciesMs: [] as number[], textChars: 0, pngBytes: 0, errors: {} as Record<number, string> };
  const queue = Array.from({ length: assignment.repeats }, () => [...jobs.entries()])
    .flat()
    .values();
  const drain = async () => {
    for (const [index, job] of queue) {
      // As requests do in a server, each job starts in a turn of its own.
      await setImmediate();
      const start = performance.now();
      try {
        const output = await operation(job);
        round.latenciesMs.push(output.elapsedMs ?? performance.now() - start);
        round.textChars += output.text?.length ?? 0;
        for (const image of output.images ?? []) round.pngBytes += image.length;
        if (folder) save(folder, index, output);
      } catch (error) {
        round.errors[index] = error instanceof Error ? error.message : String(error);
      }
    }
  };

  const endWatch = watchLoop(assignment.loopResolutionMs);
  const [start, cpu] = [performance.now(), process.cpuUsage()];
  await Promise.all(Array.from({ length: assignment.inFlight }, drain));
  const wallMs = performance.now() - start;
  const { user, system } = process.cpuUsage(cpu);
  const timeMs = assignment.inFlight === 1 ? round.latenciesMs.reduce((sum, ms) => sum + ms, 0) : wallMs;
  return { ...round, timeMs, hostCpuMs: (user + system) / 1000, loopDelaysMs: endWatch() };
}

const reply = (message: object) => writeFileSync(replyDescriptor, `${JSON.stringify(message)}\n`);

if (assignment.primer) await operation(load(assignment.primer));
reply({});
for await (const folder of createInterface(process.stdin)) reply(await runRound(folder));
process.exit();
