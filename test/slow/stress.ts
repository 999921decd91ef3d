// Times what extreme files do to an engine: those of a folder, or else our own. A lower time limit shortens the run.
// Usage: npm run evidence:stress [-- [FOLDER] [--timeout-ms 30000] [--only slow|small|stream|loop]]
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { setTimeout } from "node:timers/promises";
import { parseArgs } from "node:util";
import { createEngine, type PdfDocument } from "pdf-pincer";
import { textPdf } from "../support/documents.js";
import { extremePdf, hungry, longPdf, slowToDraw, stuck } from "../support/extreme.js";
import { memoryMb, readProc, until, workerIds } from "../support/worker-processes.js";
import { heavyFiles } from "./heavy-files.js";
import { maxHoldMs, withLoopHold } from "./loop-hold.js";
import { codeOf, fail, isSanitized, msSince, pdfsIn } from "./runs.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { "timeout-ms": { type: "string", default: "30000" }, only: { type: "string" } },
});
const given = positionals[0] && pdfsIn(positionals[0]).map((path) => [basename(path), readFileSync(path)] as const);
const slowFiles =
  given || Object.entries({ stuck, slowToDraw, hungry }).map(([name, page]) => [name, extremePdf(page)] as const);
const hostFiles = given || Object.entries(heavyFiles).map(([name, make]) => [name, make()] as const);

const engine = await createEngine({ timeoutMs: Number(values["timeout-ms"]) });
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

async function measureSlowFiles(): Promise<void> {
  const rows: Record<string, object> = {};
  for (const [name, pdf] of slowFiles) {
    const extracting = outcomeOf(() => engine.extract(pdf, { mode: "both" }));
    const [extract, othersMs] = await Promise.all([extracting, timeOthers(extracting)]);
    const afterExtractMs = await timeOnePage();
    const blocking = await outcomeOf(() => readBlocking(pdf));
    const nextCallMs = Math.max(afterExtractMs, await timeOnePage());
    rows[name] = { extract, blocking, othersMs, nextCallMs, abortMs: (await timeAbort(pdf)) ?? "over" };
  }
  console.table(rows);
}

async function measureSmallCalls(): Promise<void> {
  const rows: Record<string, object> = {};
  const pdf = extremePdf(stuck, stuck);
  for (const count of [8, 100, 1000]) {
    const controller = new AbortController();
    const { signal } = controller;
    const calls = Array.from({ length: count }, () => engine.extract(pdf, { signal }).catch(() => {}));
    const firstMs = await timeOnePage();
    const laterMs = await timeOthers(setTimeout(2000));
    rows[`behind ${count} stuck files`] = { firstMs, laterMs, workers: engine.stats().workers };
    if (Math.max(firstMs, laterMs) > 1000) fail(`A small call waited over a second behind ${count} files`);
    controller.abort();
    await Promise.all(calls);
  }
  console.table(rows);
}

async function drain(items: AsyncIterable<unknown>): Promise<void> {
  for await (const _ of items);
}

const hostCalls: Record<string, (document: PdfDocument, pdf: Buffer) => Promise<unknown>> = {
  text: (document) => document.extract(),
  markdown: (document) => document.extract({ format: "markdown" }),
  blocks: (document) => drain(document.stream({ mode: "text", format: "markdown", blocks: true })),
  chunks: (_, pdf) => drain(engine.chunks(pdf)),
  ocr: (document) => document.extract({ mode: "text", ocr: true, maxPages: 2 }),
  search: (document) => document.search("words absent"),
  ranking: (document) => document.search("which words are many?", { rank: true }),
  outline: (document) => document.outline(),
};

/** Each cell is the longest hold of the event loop: by the clock, and of that the thread's own computing. */
async function measureLoopHolds(): Promise<void> {
  const rows: Record<string, Record<string, string>> = {};
  for (const [name, pdf] of hostFiles) {
    const row: Record<string, string> = {};
    rows[name] = row;
    for (const [kind, call] of Object.entries(hostCalls)) {
      globalThis.gc?.();
      const [code, { wallMs, cpuMs }] = await withLoopHold(async () => {
        using document = await engine.open(pdf).catch(() => undefined);
        return document ? await call(document, pdf).then(() => "", codeOf) : "unopened";
      });
      row[kind] = `${wallMs} (${cpuMs}) ${code}`.trim();
      if (cpuMs > maxHoldMs && !isSanitized) fail(`${kind} of ${name} held the event loop for ${cpuMs} ms`);
    }
  }
  console.table(rows);
}

async function measureLongStream(): Promise<void> {
  const rows: Record<string, object> = {};
  for await (const { page } of engine.stream(longPdf(20_000), { mode: "text" })) {
    if (page % 4000 !== 0) continue;
    globalThis.gc?.();
    rows[`streamed ${page} pages`] = {
      hostHeapMb: Math.round(process.memoryUsage().heapUsed / 2 ** 20),
      largestWorkerMb: Math.round(Math.max(...workerIds().map((id) => memoryMb(id)))),
      onePageCallMs: await timeOnePage(),
    };
  }
  console.table(rows);
}

const measures = {
  slow: measureSlowFiles,
  small: measureSmallCalls,
  stream: measureLongStream,
  loop: measureLoopHolds,
};
await timeOnePage();
for (const [name, measure] of Object.entries(measures)) if ((values.only ?? name) === name) await measure();
console.log(`The host's peak memory: ${memoryMb(process.pid, "VmHWM").toFixed()} MB`);
