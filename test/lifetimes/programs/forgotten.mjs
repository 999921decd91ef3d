// Destroys nothing. Garbage collection frees the documents, and the program still ends.
import { readdirSync, readFileSync } from "node:fs";
import { createEngine, extractPdf, openPdf } from "pdf-pincer";
import { until, workerIds } from "./workers.mjs";

// A large document holds a descriptor, by which a leak shows.
const bytes = readFileSync("large.pdf");
const descriptors = () => readdirSync("/dev/fd").length;
const engine = await createEngine();
await extractPdf(bytes);
const before = descriptors();

// A page keeps its document usable, though nothing else refers to that.
const page = (await openPdf(bytes)).page(2);
for (let count = 0; count < 30; count++) {
  (await engine.open(bytes)).page(1).text();
  (await openPdf(bytes)).page(1).text();
}
await until(() => {
  globalThis.gc();
  return descriptors() < before + 20;
});
console.log(JSON.stringify({ mark: page.text().slice(0, 8), workers: workerIds() }));
