import { PdfFormatError } from "./errors.js";
import { positiveCount } from "./numbers.js";
import type { ReadSettings } from "./pages/batches.js";
import type { ExtractMode, StreamOptions } from "./types.js";

export type ExtractSettings = ReadSettings & { mode: ExtractMode };

export function toExtractSettings(options: StreamOptions): ExtractSettings {
  const mode = options.mode ?? "auto";
  const format = options.format ?? "text";
  if (!["auto", "text", "images", "both"].includes(mode)) {
    throw new PdfFormatError(`Unsupported extraction mode: ${String(mode)}`);
  }
  if (format !== "text" && format !== "markdown") {
    throw new PdfFormatError(`Unsupported text format: ${String(format)}`, { detail: "expected text or markdown" });
  }
  const inspect = mode !== "text" || options.inspect === true;
  const minTextChars = inspect ? positiveCount("minTextChars", options.minTextChars ?? 200) : 0;
  return { mode, format, inspect, minTextChars };
}
