import { encodePng } from "pdf-pincer";
import type { Operation } from "../runner/protocol.js";
import { operationsOf, withoutBudgets } from "./clawpdf-api.js";
import { engine } from "./pincer-engine.js";

export const { text, png, both, syncText, syncPng } = operationsOf(engine, encodePng);

export const markdown: Operation = async (job) => {
  const { text } = await engine.extract(job.bytes, { mode: "text", format: "markdown", ...withoutBudgets(job) });
  return { text };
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
