import t from "tap";
import { mark, pdfOf } from "../support/documents.js";
import { extremePdf, stuck } from "../support/extreme.js";
import { serve } from "../support/loopback.js";
import { until, workerIds } from "../support/worker-processes.js";
import { collect, engineFor, onePage, startStuck, stillWorks } from "./engines.js";
import { runHost } from "./run-host.js";

t.test("the queue is bounded in calls", async (t) => {
  const engine = await engineFor(t, { workers: 1, maxQueued: 2 });
  const running = startStuck(t, engine);
  await until(() => engine.stats().busy === 1);
  const waiting = [engine.extract(onePage), engine.extract(onePage)];
  const full = { code: "overloaded", message: "(maxQueued)" };
  await t.rejects(engine.extract(onePage), full);
  await t.rejects(engine.open(onePage), full);
  await t.rejects(collect(engine.stream(onePage)), full);
  t.equal(engine.stats().failed, 3);
  await running.stop();
  t.match(await Promise.all(waiting), [{ text: mark(1) }, { text: mark(1) }], "those let in all finish");
  await stillWorks(t, engine);
});

t.test("the queue is bounded in bytes, wherever they come from", async (t) => {
  const engine = await engineFor(t, { maxQueuedMb: 1 });
  const large = pdfOf(["text"], { paddingBytes: 1_500_000 });
  // Its reply never ends, so only a limit on what has arrived can refuse it.
  const { url } = await serve(t, (_, response) => response.write(large));
  const file = `${t.testdir({ "large.pdf": large })}/large.pdf`;

  const running = startStuck(t, engine);
  for (const input of [large, new Blob([large]), file, url]) {
    await t.rejects(engine.extract(input), { code: "overloaded", message: "(maxQueuedMb)" });
  }
  await stillWorks(t, engine);
  await running.stop();
  t.match((await engine.extract(large)).text, mark(1), "alone, a large PDF is let in");
});

const withFewDescriptors = ["/bin/sh", "-c", 'ulimit -n 128 && exec "$@"', "sh"];

for (const input of ["bytes", "files"]) {
  t.test(`a burst of large ${input} leaves the host some descriptors`, async (t) => {
    const cwd = t.testdir({ "one.pdf": pdfOf(["text"], { paddingBytes: 2 ** 20 }) });
    const endings = await runHost(t, "burst", { args: [input], under: withFewDescriptors, cwd });
    t.match(endings.join(), input === "bytes" ? /^ok,overloaded$/ : /^ok(,overloaded)?$/);
  });
}

t.test("a burst of small PDFs needs none", async (t) => {
  t.strictSame(await runHost(t, "burst", { args: ["bytes"], under: withFewDescriptors }), ["ok"]);
});

const stuckOnEveryPage = extremePdf(stuck, stuck, stuck);

for (const workers of [1, 2]) {
  t.test(`a long job does not hold up a short one, with ${workers} workers`, async (t) => {
    const engine = await engineFor(t, { workers });
    // Its last page never ends, so the short jobs cannot have waited for it.
    using document = await engine.open(extremePdf(...Array(2000).fill("text"), stuck));
    const controller = new AbortController();
    const options = { mode: "text", maxPages: 2001, maxTextChars: 1e8, signal: controller.signal };
    const long = document.extract(options).catch((error) => error);
    await until(() => engine.stats().busy > 0);
    for (let round = 0; round < 2; round++) await stillWorks(t, engine);
    controller.abort("enough");
    t.equal(await long, "enough");
  });

  t.test(`a small call is served behind any number of stuck files, with ${workers} workers`, async (t) => {
    const engine = await engineFor(t, { workers });
    const slowCalls = Array.from({ length: 30 }, () => startStuck(t, engine, stuckOnEveryPage));
    await until(() => engine.stats().busy >= workers);
    const oldest = workerIds();
    for (let round = 0; round < 3; round++) await stillWorks(t, engine);
    using document = await engine.open(onePage);
    t.match(document.text(), mark(1), "one that blocks too");
    t.equal(engine.stats().workers <= workers + 1, true, "by one spare worker");
    t.ok(
      workerIds().some((id) => oldest.includes(id)),
      "while slow work goes on",
    );
    await Promise.all(slowCalls.map((call) => call.stop()));
  });
}

t.test("results that keep coming leave the event loop its turns", async (t) => {
  const engine = await engineFor(t);
  using document = await engine.open(onePage);
  // Each result takes its caller longer than a turn may last. A slow machine only makes for more turns.
  const slowCaller = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
  let turns = 0;
  const counter = setInterval(() => turns++, 1);
  const lane = async () => {
    for (let call = 0; call < 10; call++) await document.extract({ mode: "text" }).then(slowCaller);
  };
  await Promise.all(Array.from({ length: 8 }, lane));
  clearInterval(counter);
  t.ok(turns >= 30, `${turns} turns for 80 results`);
});
