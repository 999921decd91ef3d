import { subscribe } from "node:diagnostics_channel";
import t from "tap";
import { lockedPdf } from "../support/documents.js";
import { collect, engineFor, onePage, startStuck } from "./engines.js";

const events = [];
subscribe("pdf-pincer:job", (event) => events.push(event));

/** Checks that exactly one call started and ended since the last look, and returns the rest of its end. */
function lastCall(t) {
  const [start, { id, phase, durationMs, ...rest }, ...more] = events.splice(0);
  t.strictSame([start, phase, more], [{ id, operation: rest.operation, phase: "start" }, "end", []]);
  t.ok(durationMs >= 0);
  return rest;
}

t.test("each call publishes its start and its end", async (t) => {
  const engine = await engineFor(t);
  const bytes = onePage.length;
  await engine.extract(onePage);
  t.strictSame(lastCall(t), { operation: "extract", bytes });
  await collect(engine.stream(onePage));
  t.strictSame(lastCall(t), { operation: "stream", bytes });
  using document = await engine.open(onePage);
  t.strictSame(lastCall(t), { operation: "open", bytes });
  document.text();
  t.strictSame(lastCall(t), { operation: "text" });
  await document.page(1).png();
  t.strictSame(lastCall(t), { operation: "render" });
  t.has(engine.stats(), { completed: 5, failed: 0 });
});

t.test("a failure carries its code, and nothing from the call", async (t) => {
  const engine = await engineFor(t, { workers: 1, maxQueued: 0 });
  const locked = lockedPdf("right");
  await t.rejects(engine.extract(locked, { password: "wrong" }));
  t.strictSame(lastCall(t), { operation: "extract", bytes: locked.length, error: "password" });

  const running = startStuck(t, engine);
  const started = events.pop();
  await t.rejects(engine.extract(onePage));
  t.strictSame(lastCall(t), { operation: "extract", error: "overloaded" });
  events.push(started);
  await running.stop();
  t.has(lastCall(t), { error: "aborted" });
});
