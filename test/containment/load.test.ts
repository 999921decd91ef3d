import { once } from "node:events";
import { createServer } from "node:http";
import t from "tap";
import { mark, pdfOf } from "../support/documents.js";
import { extremePdf, longPdf, stuck } from "../support/extreme.js";
import { until } from "../support/worker-processes.js";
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
  t.has(engine.stats(), { workers: 1, busy: 1, queued: 2, failed: 3 });
  await running.stop();
  t.match(await Promise.all(waiting), [{ text: mark(1) }, { text: mark(1) }], "those let in all finish");
  await stillWorks(t, engine);
});

t.test("the queue is bounded in bytes, wherever they come from", async (t) => {
  const engine = await engineFor(t, { maxQueuedMb: 1 });
  const large = pdfOf(["text"], { paddingBytes: 1_500_000 });
  // Its reply never ends, so only a limit on what has arrived can refuse it.
  const server = createServer((_, response) => response.write(large)).listen(0, "127.0.0.1");
  await once(server, "listening");
  t.teardown(() => server.close().closeAllConnections());
  const file = `${t.testdir({ "large.pdf": large })}/large.pdf`;

  const running = startStuck(t, engine);
  for (const input of [large, new Blob([large]), file, `http://127.0.0.1:${server.address().port}/`]) {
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

for (const workers of [1, 2]) {
  t.test(`a long job does not hold up a short one, with ${workers} workers`, async (t) => {
    const engine = await engineFor(t, { workers });
    const ended = [];
    using document = await engine.open(longPdf(20_000));
    const long = document
      .extract({ mode: "text", maxPages: 20_000, maxTextChars: 1e7 })
      .finally(() => ended.push("long"));
    await until(() => engine.stats().busy > 0);
    for (const name of ["first", "second"]) await engine.extract(onePage).then(() => ended.push(name));
    t.equal((await long).pages.length, 20_000);
    t.strictSame(ended, ["first", "second", "long"]);
  });
}

t.test("a document stuck on every worker gives one up", async (t) => {
  const engine = await engineFor(t);
  const hog = startStuck(t, engine, extremePdf(stuck, stuck, stuck));
  await until(() => engine.stats().busy === 2);
  for (let round = 0; round < 3; round++) await stillWorks(t, engine);
  await hog.stop();
});

t.test("results that keep coming leave the event loop its turns", async (t) => {
  const engine = await engineFor(t);
  using document = await engine.open(onePage);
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
