import { PdfFormatError } from "../errors.js";
import { positiveCount } from "../numbers.js";
import { defaultMinTextChars } from "../pages/judgement.js";
import type { ReadSettings } from "../pages/read-pages.js";
import type { ExtractMode, StreamOptions, TextFormat } from "../types.js";

export type ExtractSettings = ReadSettings & {
  mode: ExtractMode;
  format: TextFormat;
  /** The tools want only the figures, which spares them every other block's spans and boxes. */
  blocks: boolean | "figures";
  minTextChars: number;
  /** False if only images are wanted. */
  readsPages: boolean;
};

/** Above a scan's stamp or footer, and low enough that few other pages pay for being inspected. */
const maxUninspectedScanChars = 300;

export function toExtractSettings(options: StreamOptions): ExtractSettings {
  const mode = options.mode ?? "auto";
  const format = options.format ?? "text";
  if (!["auto", "text", "images", "both"].includes(mode)) {
    throw new PdfFormatError(`Unsupported extraction mode: ${String(mode)}`);
  }
  if (format !== "text" && format !== "markdown") {
    throw new PdfFormatError(`Unsupported text format: ${String(format)}`, { detail: "expected text or markdown" });
  }
  const blocks = options.blocks === true;
  const inspect = mode === "auto" || mode === "both" || options.inspect === true || blocks;
  const usesMinimum = inspect || mode === "images";
  return {
    mode,
    format,
    blocks,
    inspect,
    ocr: mode !== "images" && options.ocr,
    inspectBelowChars: maxUninspectedScanChars,
    layout: blocks || (format === "markdown" && mode !== "images"),
    minTextChars: positiveCount(
      "minTextChars",
      (usesMinimum ? options.minTextChars : undefined) ?? defaultMinTextChars,
    ),
    readsPages: mode !== "images" || inspect,
  };
}
