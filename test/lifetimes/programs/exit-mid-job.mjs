import { writeSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { createEngine } from "pdf-pincer";
import { until, workerIds } from "./workers.mjs";

const engine = await createEngine({ timeoutMs: 600_000 });
const document = await engine.open("slow.pdf");
for (let count = 0; count < 4; count++) document.page(1).png();
await until(() => engine.stats().busy > 0);
await setTimeout(100);
writeSync(1, JSON.stringify({ workers: workerIds() }));

const [ending] = process.argv.slice(2);
if (ending === "exit") process.exit(7);
if (ending === "throw") throw new Error("The program's own mistake");
process.kill(process.pid, ending);
