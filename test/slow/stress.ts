// Times what extreme files do to an engine with default limits: those of a folder, or else our own.
// Usage: npm run evidence:stress [-- FOLDER]
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { setTimeout } from "node:timers/promises";
import { createEngine } from "pdf-pincer";
import { textPdf } from "../support/documents.js";
import { extremePdf, hungry, longPdf, slowToDraw, stuck, wordy } from "../support/extreme.js";
import { memoryMb, readProc, until, workerIds } from "../support/worker-processes.js";
import { codeOf, msSince, pdfsIn } from "./runs.js";

const [folder] = process.argv.slice(2);
const files: [string, Buffer][] = folder
  ? pdfsIn(folder).map((path) => [basename(path), readFileSync(path)])
  : Object.entries({ stuck, slowToDraw, hungry, wordy: wordy(3e6) }).map(([name, page]) => [name, extremePdf(page)]);

const engine = await createEngine();
const onePage = textPdf(1);

async function timeOnePage(): Promise<number> {
  const start = performance.now();
  await engine.extract(onePage);
  return msSince(start);
}

async function outcomeOf(work: () => Promise<unknown>): Promise<string> {
  const start = performance.now();
  return `${await work().then(() => "result", codeOf)}, ${msSince(start)} ms`;
}

/** The slowest of the one-page calls made while `work` goes on. */
async function timeOthers(work: Promise<unknown>): Promise<number> {
  let slowest = 0;
  do slowest = Math.max(slowest, await timeOnePage());
  while (await Promise.race([work.then(() => false), setTimeout(50, true)]));
  return slowest;
}

async function readBlocking(pdf: Buffer): Promise<void> {
  using document = await engine.open(pdf);
  document.text();
  document.page(1).render();
}

/** From the abort until no worker is running. Nothing, if the call was over before it. */
async function timeAbort(pdf: Buffer): Promise<number | undefined> {
  const controller = new AbortController();
  const call = engine.extract(pdf, { mode: "both", signal: controller.signal }).catch(() => {});
  if ((await Promise.race([call, setTimeout(100, "running")])) !== "running") return undefined;
  const workers = workerIds();
  const start = performance.now();
  controller.abort();
  await call;
  await until(() => engine.stats().busy === 0 && !workers.some((id) => / R /.test(readProc(`${id}/stat`))));
  return msSince(start);
}

const rows: Record<string, object> = {};
await timeOnePage();
for (const [name, pdf] of files) {
  const extracting = outcomeOf(() => engine.extract(pdf, { mode: "both" }));
  const [extract, othersMs] = await Promise.all([extracting, timeOthers(extracting)]);
  const afterExtractMs = await timeOnePage();
  const blocking = await outcomeOf(() => readBlocking(pdf));
  const nextCallMs = Math.max(afterExtractMs, await timeOnePage());
  rows[name] = { extract, blocking, othersMs, nextCallMs, abortMs: (await timeAbort(pdf)) ?? "over" };
}
console.table(rows);
console.log(`The host's peak memory so far: ${memoryMb(process.pid, "VmHWM").toFixed()} MB`);

const progress: Record<string, object> = {};
for await (const { page } of engine.stream(longPdf(20_000), { mode: "text" })) {
  if (page % 4000 !== 0) continue;
  globalThis.gc?.();
  progress[`streamed ${page} pages`] = {
    hostHeapMb: Math.round(process.memoryUsage().heapUsed / 2 ** 20),
    largestWorkerMb: Math.round(Math.max(...workerIds().map((id) => memoryMb(id)))),
    onePageCallMs: await timeOnePage(),
  };
}
console.table(progress);
