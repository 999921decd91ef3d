import { createEngine, type EngineOptions, type PdfDocument, type PdfEngine, type PdfInput } from "pdf-pincer";
import type { Test } from "tap";
import { mark, textPdf } from "../support/documents.js";
import { extremePdf, stuck } from "../support/extreme.js";
import { until, workerIds } from "../support/worker-processes.js";

export const onePage = textPdf(1);
export const stuckPdf = extremePdf(stuck);

/**
 * An engine with a pool of its own, and no worker left after the test. Its default time limit is beyond the tests', so
 * whatever waits behind a stuck page fails by hanging.
 */
export async function engineFor(t: Test, options: EngineOptions = {}) {
  const engine = await createEngine({ workers: 2, timeoutMs: 3_600_000, dedicated: true, ...options });
  t.teardown(async () => {
    await engine.destroy();
    await until(() => workerIds().length === 0);
  });
  return engine;
}

export async function stillWorks(t: Test, engine: PdfEngine) {
  t.match((await engine.extract(onePage)).text, mark(1), "the next call works");
}

/** Starts a call that would take hours. `stop()` aborts it, and checks that it was still going. */
export function startStuck(t: Test, engine: PdfEngine, pdf: PdfInput = stuckPdf) {
  const controller = new AbortController();
  const outcome = engine.extract(pdf, { signal: controller.signal }).catch((error) => error);
  return {
    outcome,
    async stop() {
      const reason = new Error("no longer needed");
      controller.abort(reason);
      t.equal(await outcome, reason, "the stuck call rejects with the abort's reason");
    },
  };
}

async function withDocument(engine: PdfEngine, pdf: PdfInput, use: (document: PdfDocument) => unknown) {
  using document = await engine.open(pdf);
  return await use(document);
}

/** Each way to have a worker load page 1. */
export const waysToRead: Record<string, (engine: PdfEngine, pdf: PdfInput) => Promise<unknown>> = {
  "extract()": (engine, pdf) => engine.extract(pdf),
  "extract() of images": (engine, pdf) => engine.extract(pdf, { mode: "images" }),
  "page.png()": (engine, pdf) => withDocument(engine, pdf, (document) => document.page(1).png()),
  "document.text(), which blocks": (engine, pdf) => withDocument(engine, pdf, (document) => document.text()),
  "page.text(), which blocks": (engine, pdf) => withDocument(engine, pdf, (document) => document.page(1).text()),
  "page.render(), which blocks": (engine, pdf) => withDocument(engine, pdf, (document) => document.page(1).render()),
};

export async function collect<Page>(pages: AsyncIterable<Page>) {
  const all: Page[] = [];
  for await (const page of pages) all.push(page);
  return all;
}
