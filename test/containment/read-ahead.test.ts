import t from "tap";
import { mark } from "../support/documents.js";
import { extremePdf, hungry, stuck } from "../support/extreme.js";
import { until } from "../support/worker-processes.js";
import { engineFor, stillWorks } from "./engines.js";

t.test("a page that fails while it is read ahead fails only when it is asked for", async (t) => {
  const engine = await engineFor(t, { maxMemoryMb: 64 });
  using document = await engine.open(extremePdf("text", "text", hungry, "text"));
  t.match(document.page(1).text(), mark(1));
  await until(() => engine.stats().restarts === 1);
  t.match(document.page(2).text(), mark(2));
  t.equal(engine.stats().failed, 0);
  t.throws(() => document.page(3).text(), { code: "memory", message: "PDF page 3" });
  t.match(document.page(4).text(), mark(4));
});

const realWork = {
  "another document": (t, engine) => stillWorks(t, engine),
  "another kind of call on its own document": (t, _, document) => t.equal(document.page(1).render().width, 816),
  "a page further on": (t, _, document) => t.match(document.page(5).text(), mark(5)),
};

for (const workers of [1, 2]) {
  for (const [name, work] of Object.entries(realWork)) {
    t.test(`stuck on all of ${workers} workers, it makes way for ${name}`, async (t) => {
      const engine = await engineFor(t, { workers });
      using document = await engine.open(extremePdf("text", stuck, stuck, stuck, "text"));
      document.page(1).text();
      await until(() => engine.stats().busy === workers);
      await work(t, engine, document);
      t.has(engine.stats(), { failed: 0, queued: 0 });
    });
  }
}

t.test("a page that made way is read again when it is asked for", async (t) => {
  const engine = await engineFor(t, { workers: 1, timeoutMs: 1500 });
  using document = await engine.open(extremePdf("text", stuck));
  document.page(1).text();
  await until(() => engine.stats().busy === 1);
  await stillWorks(t, engine);
  t.equal(engine.stats().busy, 0, "and not before");
  t.throws(() => document.page(2).text(), { code: "timeout" });
});

t.test("it ends with its document", async (t) => {
  const engine = await engineFor(t);
  const document = await engine.open(extremePdf("text", stuck, stuck));
  document.page(1).text();
  await until(() => engine.stats().busy === 2);
  document.destroy();
  await until(() => engine.stats().busy === 0);
  t.equal(engine.stats().failed, 0);
});
