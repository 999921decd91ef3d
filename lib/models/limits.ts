import type { Config } from "./config.js";

export type Limits = ReturnType<typeof limitsOf>;

/** Every default of the tool's settings, in one place. */
export function limitsOf({ defaults }: Config) {
  const maxMb = defaults.pdfMaxBytesMb ?? defaults.pdfMaxMb ?? 10;
  return {
    maxMb,
    ceilingMb: defaults.pdfMaxBytesCeilingMb ?? Math.max(100, maxMb),
    maxPages: defaults.pdfMaxPages ?? 20,
    maxPixels: defaults.pdfMaxPixels ?? 4_000_000,
    maxTextChars: defaults.pdfMaxTextChars ?? 200_000,
    timeoutMs: defaults.pdfTimeoutMs ?? 300_000,
    maxRetries: defaults.pdfMaxRetries ?? 2,
    maxRetryAfterMs: defaults.pdfMaxRetryAfterMs ?? 10_000,
    maxConcurrentRequests: defaults.pdfMaxConcurrentRequests ?? 256,
    maxBatches: defaults.pdfMaxBatches ?? 100,
    batchConcurrency: defaults.pdfBatchConcurrency ?? 4,
    maxSteps: defaults.pdfMaxSteps ?? 8,
    ocr: ocrOf(defaults.pdfOcr ?? true),
    fallbackOnRefusal: defaults.pdfFallbackOnRefusal ?? false,
  };
}

/** In the form of the engine's `ocr` option. */
const ocrOf = (setting: boolean | readonly string[]): boolean | { languages: string[] } =>
  typeof setting === "boolean" ? setting : setting.length === 0 || { languages: [...setting] };

/** The size cap for one PDF: the call's wish, within the operator's ceiling. */
export const maxBytesOf = ({ maxMb, ceilingMb }: Limits, requestedMb = maxMb) =>
  Math.floor(Math.min(requestedMb, ceilingMb) * 2 ** 20);
