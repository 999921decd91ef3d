// Terminates a thread in the middle of a call, again and again, and each time loads the module in a new thread.
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { isMainThread, parentPort, Worker } from "node:worker_threads";
import { until, workerIds } from "./workers.mjs";

if (isMainThread) {
  const rounds = [];
  for (let round = 0; round < 3; round++) {
    const thread = new Worker(import.meta.filename, { argv: process.argv.slice(2), execArgv: [] });
    const [mark] = await once(thread, "message");
    await setTimeout(100);
    const hadWorkers = workerIds().length > 0;
    await thread.terminate();
    await until(() => workerIds().length === 0);
    rounds.push({ mark, hadWorkers, descriptors: readdirSync("/dev/fd").length });
  }
  console.log(JSON.stringify(rounds));
} else {
  const { createEngine, encodePng } = await import("pdf-pincer");
  const engine = await createEngine({ timeoutMs: 600_000 });
  const slow = await engine.open("slow.pdf");
  const quick = await engine.open("text.pdf");
  const pixels = new Uint8Array(2000 * 2000 * 4);
  parentPort.postMessage((await engine.extract("text.pdf")).text.slice(0, 8));
  const calls = {
    async: () => slow.page(1).png(),
    sync: () => slow.page(1).render(),
    // Most of its time goes on the pool filling this thread's array.
    delivery: () => quick.page(1).render({ dpi: 300 }),
    encode: () => encodePng(pixels, { width: 2000, height: 2000 }),
  };
  for (;;) await calls[process.argv[2]]();
}
