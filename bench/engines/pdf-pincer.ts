import { createEngine, encodePng, extractPdf, type PdfEngine } from "pdf-pincer";
import { type Operation, question } from "../runner/protocol.js";
import { operationsOf, withoutBudgets } from "./clawpdf-api.js";
import { engine } from "./pincer-engine.js";

export const { text, png, both, byDefault, syncText, syncPng } = operationsOf(engine, { encodePng, extractPdf });

export const markdown: Operation = async (job) => {
  const { text } = await engine.extract(job.bytes, { mode: "text", format: "markdown", ...withoutBudgets(job) });
  return { text };
};

const oneWorker = await createEngine({ workers: 1, idleTimeoutMs: 3_600_000 });

/** It chooses the language itself, where liteparse is told English. */
const ocrOn =
  (reader: PdfEngine): Operation =>
  async (job) => {
    const { text, notices = [] } = await reader.extract(job.bytes, {
      mode: "text",
      ocr: true,
      ...withoutBudgets(job),
    });
    // A photograph, or a page in another script, gives only a notice.
    return { text: text || notices.join("\n") };
  };

export const ocr = ocrOn(oneWorker);
export const parallelOcr = ocrOn(engine);

export const chunks: Operation = async ({ bytes }) => {
  let text = "";
  for await (const chunk of engine.chunks(bytes)) text += chunk.text;
  return { text };
};

export const rank: Operation = async ({ bytes }) => {
  using document = await engine.open(bytes);
  return { text: JSON.stringify(await document.search(question, { rank: true })) };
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
