import { once } from "node:events";
import { setTimeout } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { createEngine } from "pdf-pincer";
import t from "tap";
import { mark } from "../support/documents.js";
import { extremePdf, hoarding, stuck } from "../support/extreme.js";
import { killWorker, memoryMb, until, workerIds } from "../support/worker-processes.js";
import { engineFor, onePage, startStuck, stillWorks, stuckPdf, waysToRead } from "./engines.js";

/** Kills a worker once it has spent a tenth of a second computing. A thread, since this one may be blocked. */
const killWhenStuck = (id) =>
  new Worker(
    `const ticks = () => Number(require("node:fs").readFileSync("/proc/${id}/stat", "utf8").split(" ")[13]);
     const enough = ticks() + 10;
     require("node:worker_threads").parentPort.postMessage("watching");
     const timer = setInterval(() => ticks() >= enough && process.kill(${id}, "SIGSEGV") && clearInterval(timer), 5);`,
    { eval: true, execArgv: [], env: {} },
  );

t.test("a crash costs its own page", async (t) => {
  const engine = await engineFor(t, { workers: 1 });
  const crash = async (read) => {
    await stillWorks(t, engine);
    await once(killWhenStuck(workerIds()[0]), "message");
    return read().catch((error) => error);
  };
  for (const [way, read] of Object.entries(waysToRead)) {
    const expected = { code: "crashed", message: "PDF page 1 crashed its worker", detail: "it ended on signal 11" };
    t.match(await crash(() => read(engine, stuckPdf)), expected, way);
  }
  const [result, queued] = await crash(() =>
    Promise.all([engine.extract(extremePdf("text", stuck, "text")), engine.extract(onePage)]),
  );
  t.match(result, { pages: [{ text: mark(1) }, { text: mark(3) }], omitted: [{ pages: "2", reason: "page_error" }] });
  t.match(queued.text, mark(1));
  t.equal(engine.stats().restarts, Object.keys(waysToRead).length + 1);
});

t.test("a worker killed while idle costs nothing", async (t) => {
  const engine = await engineFor(t, { workers: 1 });
  using document = await engine.open(onePage);
  for (let round = 0; round < 10; round++) {
    workerIds().forEach(killWorker);
    t.match(document.text(), mark(1), "the open document moves to its replacement");
  }
});

t.test("a worker that keeps much memory is replaced between pages", async (t) => {
  const engine = await engineFor(t, { workers: 1, maxMemoryMb: 128 });
  using document = await engine.open(extremePdf(hoarding(70)));
  const [first] = workerIds();
  t.match(document.text(), "kept");
  await until(() => !workerIds().includes(first));
  await stillWorks(t, engine);
  t.equal(engine.stats().restarts, 1);
  t.ok(memoryMb(workerIds()[0], "RssAnon") < 32);
});

t.test("but not after each page of a document that needs that much", async (t) => {
  const engine = await engineFor(t, { workers: 1, maxMemoryMb: 128 });
  using document = await engine.open(extremePdf(...Array(6).fill(hoarding(70))));
  for (let page = 1; page <= 6; page++) {
    t.match(document.text({ pages: [page] }), "kept");
    // Lets the pool check the idle worker. A slow machine may skip a check, which cannot add a restart.
    await setTimeout(30);
  }
  t.ok(engine.stats().restarts <= 1);
});

t.test("idle workers retire, and an open document outlives them", async (t) => {
  const engine = await engineFor(t, { idleTimeoutMs: 50 });
  t.equal(engine.stats().workers, 0, "none starts before the first call");
  using document = await engine.open(onePage);
  await until(() => workerIds().length === 0);
  t.has(engine.stats(), { workers: 0, restarts: 0 });
  t.match(document.text(), mark(1));
});

t.test("engines with the same settings share workers until the last is destroyed", async (t) => {
  const settings = { workers: 1, timeoutMs: 999_999 };
  const [first, second] = [await createEngine(settings), await createEngine(settings)];
  await stillWorks(t, first);
  const shared = workerIds();
  await first.destroy();
  await stillWorks(t, second);
  t.strictSame(workerIds(), shared);

  const call = startStuck(t, second);
  await until(() => second.stats().busy === 1);
  await second.destroy();
  t.equal((await call.outcome).code, "destroyed");
  await until(() => workerIds().length === 0);
});

t.test("a dedicated engine shares neither workers nor its queue", async (t) => {
  const settings = { workers: 1, maxQueued: 0, timeoutMs: 999_999 };
  const engines = await Promise.all([false, true, true].map((dedicated) => createEngine({ ...settings, dedicated })));
  const calls = engines.map((engine) => startStuck(t, engine));
  await until(() => engines.every((engine) => engine.stats().busy === 1));
  t.equal(workerIds().length, 3);
  await Promise.all(calls.map((call) => call.stop()));
  await Promise.all(engines.map((engine) => engine.destroy()));
  await until(() => workerIds().length === 0);
});
