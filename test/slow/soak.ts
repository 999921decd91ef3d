// Runs mixed jobs under random aborts and random kills of our own workers, and compares each with a serial run.
// Usage: npm run evidence:soak [-- [FOLDER...] [--jobs 20000] [--seed 1]]
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { inspect, isDeepStrictEqual, parseArgs } from "node:util";
import { createEngine } from "pdf-pincer";
import { PNG } from "pngjs";
import { descriptorCount, killWorker, memoryMb, until, workerIds } from "../support/worker-processes.js";
import { Chance } from "./chance.js";
import { codeOf, fail, isSanitized, msSince, pdfsIn, tally } from "./runs.js";
import { type JobResult, type SoakJob, soakJobs } from "./soak-jobs.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { jobs: { type: "string", default: "20000" }, seed: { type: "string", default: "1" } },
});
const total = Number(values.jobs);
const inFlight = 16;
const rounds = 10;
const chance = new Chance(values.seed);
const jobs = await soakJobs(Object.fromEntries(positionals.flatMap(pdfsIn).map((path) => [path, readFileSync(path)])));

const expected = new Map<SoakJob, JobResult | string>();
{
  await using serial = await createEngine({ workers: 1 });
  for (const job of jobs) expected.set(job, await job.run(serial).catch(codeOf));
}
assert(![...expected.values()].includes("crashed"), "the serial run crashed, so there is nothing to compare with");
await until(() => workerIds().length === 0);

const engine = await createEngine();

/** Now and then the compressor packs the same pixels into other bytes, so a PNG is compared by its pixels. */
function withPixels(value: unknown): unknown {
  if (value instanceof Uint8Array) {
    const bytes = Buffer.from(value);
    return bytes.toString("latin1", 1, 4) === "PNG" ? PNG.sync.read(bytes).data : value;
  }
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, withPixels(part)]));
}

const isSame = (one: unknown, other: unknown) =>
  isDeepStrictEqual(one, other) || isDeepStrictEqual(withPixels(one), withPixels(other));

async function attempt(job: SoakJob): Promise<string> {
  const controller = new AbortController();
  const timer = chance.below(10) === 0 ? setTimeout(() => controller.abort("abort"), chance.below(40)) : undefined;
  const got = await job.run(engine, controller.signal).catch((error) => (error === "abort" ? error : codeOf(error)));
  clearTimeout(timer);
  const serial = expected.get(job);
  if (isSame(got, serial)) return typeof got === "string" ? "the serial run's error" : "the serial run's result";
  if (got === "abort" || got === "crashed") return got;

  const isInSerialRun = (page: unknown) => (serial as JobResult).pages.some((own) => isSame(own, page));
  if (got.lostPage && got.pages.every(isInSerialRun)) return "result that reports a killed page";
  fail(`${job.name} differs from its serial run: ${inspect({ got, serial }, { depth: 4, maxStringLength: 200 })}`);
  return "another result";
}

let kills = 0;
const killing = setInterval(() => {
  // Mostly while they work, since killing an idle worker costs no job.
  if (chance.below(engine.stats().busy > 0 ? 8 : 100) > 0) return;
  const workers = workerIds();
  if (workers.length > 0 && killWorker(chance.pick(workers))) kills++;
}, 5);

function sample() {
  globalThis.gc?.();
  const workers = workerIds();
  return {
    hostMb: Math.round(memoryMb(process.pid)),
    hostHeapMb: Math.round(process.memoryUsage().heapUsed / 2 ** 20),
    workersMb: Math.round(workers.reduce((sum, id) => sum + memoryMb(id), 0)),
    workers: workers.length,
    // Each worker has a socket.
    otherDescriptors: descriptorCount() - workers.length,
  };
}

const start = performance.now();
const samples: ReturnType<typeof sample>[] = [];
const outcomes = await tally(total, inFlight, async (index) => {
  if (index > 0 && index % Math.ceil(total / rounds) === 0) samples.push(sample());
  return attempt(chance.pick(jobs));
});
clearInterval(killing);
console.table(samples);
console.table(outcomes);
console.log(`${total} jobs in ${msSince(start)} ms, with ${kills} kills and ${engine.stats().restarts} restarts`);

await engine.destroy();
await until(() => workerIds().length === 0);
const [, early, ...later] = samples;
assert(early, "too few jobs to tell whether anything grows");
assert(descriptorCount() <= early.otherDescriptors, "descriptors leak");
for (const { hostHeapMb, hostMb, otherDescriptors } of later) {
  assert(otherDescriptors <= early.otherDescriptors + inFlight, "descriptors grow");
  assert(hostHeapMb <= early.hostHeapMb * 1.5, "the heap grows");
  // The sanitizers hold freed memory back.
  assert(hostMb <= early.hostMb * 1.5 || isSanitized, "the host's memory grows");
}
