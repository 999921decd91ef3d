// Blocks on a page that never ends, once it has printed its worker's id.
import { writeSync } from "node:fs";
import { createEngine } from "pdf-pincer";
import { workerIds } from "../../lifetimes/programs/workers.mjs";

const engine = await createEngine({ workers: 1, timeoutMs: 600_000 });
const document = await engine.open("stuck.pdf");
writeSync(1, workerIds()[0]);
document.text();
