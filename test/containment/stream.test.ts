import { setTimeout } from "node:timers/promises";
import t from "tap";
import { mark } from "../support/documents.js";
import { extremePdf, longPdf, slowToDraw, stuck } from "../support/extreme.js";
import { until } from "../support/worker-processes.js";
import { collect, engineFor, onePage, stillWorks } from "./engines.js";
import { runHost } from "./run-host.js";

t.test("every page, in order, with no cap", async (t) => {
  const engine = await engineFor(t);
  const pages = await collect(engine.stream(longPdf(500), { mode: "text" }));
  t.strictSame(
    pages.map(({ page, text }) => [page, text]),
    Array.from({ length: 500 }, (_, index) => [index + 1, mark(index + 1)]),
  );
});

t.test("a slow consumer stops the workers", async (t) => {
  const engine = await engineFor(t);
  // A stream that ran ahead would keep a worker busy with the last page.
  const pdf = extremePdf(...Array(200).fill("text"), stuck);
  for await (const { page } of engine.stream(pdf, { mode: "text" })) {
    await until(() => engine.stats().busy + engine.stats().queued === 0);
    if (page === 40) break;
  }
  t.has(engine.stats(), { restarts: 0, failed: 0, completed: 1 });
});

t.test("and its own pauses never meet the deadline", async (t) => {
  const engine = await engineFor(t);
  const deadlineMs = 1500;
  const pages = engine.stream(longPdf(100), { mode: "text", deadlineMs });
  await pages.next();
  await setTimeout(deadlineMs + 100);
  t.equal((await collect(pages)).filter(({ error }) => !error).length, 99);
});

t.test("a consumer that leaves stops the pages being drawn", async (t) => {
  const engine = await engineFor(t);
  using document = await engine.open(extremePdf("text", slowToDraw, slowToDraw));
  for await (const page of document.stream()) {
    t.equal(page.page, 1);
    await until(() => engine.stats().busy === 2);
    break;
  }
  await until(() => engine.stats().busy === 0);
  t.equal(engine.stats().restarts, 2);
});

t.test("an abort ends it at the next page, even one that is ready", async (t) => {
  const engine = await engineFor(t);
  const controller = new AbortController();
  const pages = engine.stream(longPdf(10), { mode: "text", signal: controller.signal });
  await pages.next();
  controller.abort("enough");
  t.equal(await pages.next().catch((error) => error), "enough");
});

t.test("it holds a place in the queue until it ends", async (t) => {
  const engine = await engineFor(t, { workers: 1, maxQueued: 0 });
  const pages = engine.stream(longPdf(10), { mode: "text" });
  await pages.next();
  await t.rejects(engine.extract(onePage), { code: "overloaded" });
  await pages.return();
  await stillWorks(t, engine);
});

t.test("or until it is dropped and collected", async (t) => {
  t.match(await runHost(t, "dropped-stream"), mark(1));
});
