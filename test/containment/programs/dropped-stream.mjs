// Drops a stream that holds the queue's only place, and prints the first call that is let in after it.
import { setTimeout } from "node:timers/promises";
import { createEngine } from "pdf-pincer";

const engine = await createEngine({ workers: 1, maxQueued: 0 });
await engine.stream("one.pdf").next();
let result;
while (!result) {
  globalThis.gc();
  await setTimeout(10);
  result = await engine.extract("one.pdf").catch(() => {});
}
console.log(JSON.stringify(result.text));
