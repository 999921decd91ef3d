import { createEngine, encodePng } from "clawpdf";
import { operationsOf } from "./clawpdf-api.js";

export const { text, png, both, syncText, syncPng } = operationsOf(await createEngine(), encodePng);
