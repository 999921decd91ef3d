import { encodePng } from "pdf-pincer";
import type { Operation } from "../runner/protocol.js";
import { operationsOf, withoutBudgets } from "./clawpdf-api.js";
import { engine } from "./pincer-engine.js";

export const { text, png, both, syncText, syncPng } = operationsOf(engine, encodePng);

export const markdown: Operation = async (job) => {
  const { text } = await engine.extract(job.bytes, { mode: "text", format: "markdown", ...withoutBudgets(job) });
  return { text };
};
