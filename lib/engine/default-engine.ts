import { Engine } from "./engine.js";
import type {
  EngineOptions,
  Extraction,
  ExtractOptions,
  OpenPdfOptions,
  PdfDocument,
  PdfEngine,
  PdfInput,
} from "./types.js";

let shared: Engine | undefined;

export function defaultEngine(): Engine {
  shared ??= new Engine();
  return shared;
}

export const createEngine = async (options?: EngineOptions): Promise<PdfEngine> => new Engine(options);

export async function openPdf(input: PdfInput, options?: OpenPdfOptions): Promise<PdfDocument> {
  return defaultEngine().open(input, options);
}

export async function extractPdf(input: PdfInput, options: ExtractOptions = {}): Promise<Extraction> {
  return (options.engine ?? defaultEngine()).extract(input, options);
}

/** Ends the idle workers behind `extractPdf` and `openPdf` now. The next call starts new ones. */
export async function releaseExtractEngine(): Promise<void> {
  shared?.retireIdleWorkers();
}
