import { createEngine, encodePng, extractPdf } from "clawpdf";
import { operationsOf } from "./clawpdf-api.js";

export const { text, png, both, byDefault, syncText, syncPng } = operationsOf(await createEngine(), {
  encodePng,
  extractPdf,
});
