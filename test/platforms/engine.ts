// Runs in the target's Node, against the installed package. Each check reaches a part of native/platform/.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { inflateSync } from "node:zlib";
import { createEngine, type EngineOptions, encodePng, type PdfEngine } from "pdf-pincer";
import { mark, pagesPdf, pdfOf, textPdf } from "../support/documents.js";
import { extremePdf, hungry, stuck } from "../support/extreme.js";
import { isRunning, workersOf } from "./processes.js";

const onePage = textPdf(1);
const stuckPdf = extremePdf(stuck);

async function until(isSo: () => boolean, what: string) {
  for (let tries = 0; !isSo(); tries++) {
    assert(tries < 300, `it never came to pass that ${what}`);
    await sleep(100);
  }
}

/** Gives the check an engine of its own, which must still work afterwards and then leave no worker. */
async function check(name: string, options: EngineOptions, body: (engine: PdfEngine) => Promise<void>) {
  const engine = await createEngine({ workers: 2, timeoutMs: 600_000, dedicated: true, ...options });
  await body(engine);
  assert((await engine.extract(onePage)).text.includes(mark(1)), `the next call works after ${name}`);
  await engine.destroy();
  await until(() => workersOf(process.pid).length === 0, `the workers end after ${name}`);
  console.log(name);
}

const idatOf = (png: Uint8Array) => inflateSync(png.subarray(41, -16));

await check("text and Markdown, and an honest report of the sandbox", {}, async (engine) => {
  for (const format of ["text", "markdown"] as const) {
    const { pages } = await engine.extract(textPdf(12), { mode: "text", format });
    assert.deepEqual(
      pages.map(({ text }) => text.slice(0, 8)),
      Array.from({ length: 12 }, (_, index) => mark(index + 1)),
    );
  }
  assert.equal(`${engine.stats().sandboxed}`, process.env.TRIAL_SANDBOXED);
});

await check("a render, as pixels and as a PNG", {}, async (engine) => {
  const document = await engine.open(pagesPdf({ content: "1 0 0 rg 0 0 306 792 re f" }));
  // The larger is beyond what a worker keeps of its shared memory.
  for (const width of [612, 2448, 612]) {
    const { rgba, height } = document.page(1).render({ width });
    assert.deepEqual([...rgba.subarray(0, 4), ...rgba.subarray(-4)], [255, 0, 0, 255, 255, 255, 255, 255]);
    const png = await document.page(1).png({ width });
    assert.deepEqual([...idatOf(png).subarray(1, 4)], [255, 0, 0]);
    assert(idatOf(png).equals(idatOf(await encodePng(rgba, { width, height }))), "the host's PNG is the worker's");
  }
  document.destroy();
});

await check("a large, locked PDF in shared memory", {}, async (engine) => {
  const pdf = pdfOf(["text", "text"], { passwords: { user: "secret" }, paddingBytes: 9 << 20 });
  assert((await engine.extract(pdf, { password: "secret" })).text.includes(mark(2)));
});

await check("a timeout", { timeoutMs: 3000 }, async (engine) => {
  await assert.rejects(engine.extract(stuckPdf), { code: "timeout" });
});

await check("the memory limit", { maxMemoryMb: 128 }, async (engine) => {
  await assert.rejects(engine.extract(extremePdf(hungry)), { code: "memory" });
});

await check("an abort", {}, async (engine) => {
  await assert.rejects(engine.extract(stuckPdf, { signal: AbortSignal.timeout(500) }), { name: "TimeoutError" });
});

await check("a killed worker", { workers: 1 }, async (engine) => {
  const document = await engine.open(stuckPdf);
  const outcome = assert.rejects(document.page(1).png(), { code: "crashed" });
  await until(() => engine.stats().busy === 1, "the worker is busy");
  await sleep(300);
  for (const id of workersOf(process.pid)) process.kill(id, "SIGKILL");
  await outcome;
  document.destroy();
});

await check("threads that come and go", {}, async () => {
  const program = `const { parentPort, workerData } = require("node:worker_threads");
    import("pdf-pincer").then(async ({ createEngine }) => {
      const engine = await createEngine();
      parentPort.postMessage((await engine.extract(workerData)).text);
      await engine.destroy();
    });`;
  for (let round = 0; round < 2; round++) {
    const thread = new Worker(program, { eval: true, workerData: onePage });
    const [[text]] = await Promise.all([once(thread, "message"), once(thread, "exit")]);
    assert(text.includes(mark(1)));
  }
});

await check("a stuck worker ends with its host", {}, async () => {
  writeFileSync("stuck.pdf", stuckPdf);
  const program = `import("pdf-pincer").then(({ extractPdf }) => extractPdf("stuck.pdf"))`;
  // Detached, or on Windows Node's own job object would end the worker.
  const host = spawn(process.env.TRIAL_NODE ?? process.execPath, ["-e", program], { stdio: "ignore", detached: true });
  let workers: number[] = [];
  await until(() => {
    workers = workersOf(Number(host.pid));
    return workers.length > 0;
  }, "the other host has a worker");
  await sleep(1000);
  assert(workers.some(isRunning));
  host.kill("SIGKILL");
  await until(() => !workers.some(isRunning), "its workers end");
});
