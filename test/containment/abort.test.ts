import { getEventListeners, once } from "node:events";
import t from "tap";
import { pdfOf } from "../support/documents.js";
import { serve } from "../support/loopback.js";
import { descriptorCount, until, workerIds } from "../support/worker-processes.js";
import { engineFor, onePage, startStuck, stillWorks } from "./engines.js";

t.test("a running call gives up its worker", async (t) => {
  const engine = await engineFor(t, { workers: 1 });
  await stillWorks(t, engine);
  const [worker] = workerIds();
  const call = startStuck(t, engine);
  await until(() => engine.stats().busy === 1);
  await call.stop();
  await until(() => !workerIds().includes(worker));
  t.has(engine.stats(), { busy: 0, queued: 0, restarts: 1 });
  await stillWorks(t, engine);
});

t.test("a queued call leaves the queue, and disturbs nothing", async (t) => {
  const engine = await engineFor(t, { workers: 1 });
  const running = startStuck(t, engine);
  await until(() => engine.stats().busy === 1);
  // Two, since the spare worker may take one.
  const others = [startStuck(t, engine), startStuck(t, engine)];
  const [worker] = workerIds();
  await until(() => engine.stats().queued > 0);
  await Promise.all(others.map((call) => call.stop()));
  await until(() => engine.stats().busy === 1);
  t.equal(engine.stats().queued, 0);
  t.ok(workerIds().includes(worker), "the running call keeps its worker");
  await running.stop();
});

t.test("an abort at any moment rejects with its reason, and leaves nothing behind", async (t) => {
  const engine = await engineFor(t, { workers: 1 });
  // Large enough to hold a descriptor, by which a leak shows.
  const bytes = pdfOf(Array(30).fill("text"), { paddingBytes: 2 ** 23 });
  const inputs = [bytes, new Blob([bytes]), `${t.testdir({ "a.pdf": bytes })}/a.pdf`];
  await stillWorks(t, engine);
  const descriptors = descriptorCount();
  for (const input of inputs) {
    for (let turns = -1; turns < 8; turns++) {
      const controller = new AbortController();
      if (turns < 0) controller.abort("early");
      const outcome = engine.extract(input, { signal: controller.signal }).catch((error) => error);
      for (let turn = 0; turn < turns; turn++) await undefined;
      controller.abort("early");
      t.equal(await outcome, "early");
    }
  }
  await stillWorks(t, engine);
  await until(() => descriptorCount() <= descriptors);
});

t.test("many calls share one listener on a signal, and leave none", async (t) => {
  const engine = await engineFor(t);
  const { signal } = new AbortController();
  const calls = Array.from({ length: 30 }, () => engine.extract(new Blob([onePage]), { signal }));
  t.equal(getEventListeners(signal, "abort").length, 1);
  await Promise.all(calls);
  t.equal(getEventListeners(signal, "abort").length, 0);
});

t.test("a download that stalls ends with the abort or the deadline", async (t) => {
  const engine = await engineFor(t);
  const { server, url: base } = await serve(t, (_, response) => response.write("%PDF-"));
  const url = `${base}/slow.pdf`;

  const call = startStuck(t, engine, url);
  const [, response] = await once(server, "request");
  const hungUp = once(response, "close");
  await call.stop();
  await hungUp;
  await t.rejects(engine.extract(url, { deadlineMs: 100 }), { code: "timeout", file: url });
});
