// Several threads and the main one, all at once, each with a different page.
import { once } from "node:events";
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";
import { createEngine, encodePng } from "pdf-pincer";

/** OpenClaw's calls, with its engine that is never destroyed. */
async function read(pageNumber) {
  const engine = await createEngine();
  const marks = new Set();
  for (let round = 0; round < 5; round++) {
    const document = await engine.open("text.pdf");
    const { rgba, ...size } = document.page(pageNumber).render({ dpi: 30, forms: true });
    await encodePng(rgba, size);
    marks.add(document.page(pageNumber).text().slice(0, 8));
    marks.add((await document.extract({ pages: [pageNumber] })).text.slice(0, 8));
    document.destroy();
  }
  return [...marks];
}

if (isMainThread) {
  const threads = [2, 3, 4, 5].map((page) => once(new Worker(import.meta.filename, { workerData: page }), "message"));
  console.log(JSON.stringify((await Promise.all([read(1), ...threads])).flat(2)));
} else {
  parentPort.postMessage(await read(workerData));
}
