import { createEngine, encodePng } from "pdf-pincer";
import type { Operation } from "../runner/protocol.js";
import { operationsOf, withoutBudgets } from "./clawpdf-api.js";
import { engine } from "./pincer-engine.js";

export const { text, png, both, syncText, syncPng } = operationsOf(engine, encodePng);

export const markdown: Operation = async (job) => {
  const { text } = await engine.extract(job.bytes, { mode: "text", format: "markdown", ...withoutBudgets(job) });
  return { text };
};

const oneWorker = await createEngine({ workers: 1, idleTimeoutMs: 3_600_000 });

/** It chooses the language itself, where liteparse is told English. */
export const ocr: Operation = async (job) => {
  const { text, notices = [] } = await oneWorker.extract(job.bytes, {
    mode: "text",
    ocr: true,
    ...withoutBudgets(job),
  });
  // A photograph, or a page in another script, gives only a notice.
  return { text: text || notices.join("\n") };
};

/** A phrase that is not there makes it read every page. */
export const search: Operation = async ({ bytes }) => {
  using document = await engine.open(bytes);
  return { text: JSON.stringify(await document.search("the quartz wombat ledger")) };
};

export const outline: Operation = async ({ bytes }) => {
  using document = await engine.open(bytes);
  return { text: JSON.stringify(await document.outline()) };
};
