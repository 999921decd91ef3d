// What the evidence commands share: their inputs, and how they count what happened.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { PdfError } from "pdf-pincer";
import { lockedPdf, pdfOf, textPdf } from "../support/documents.js";
import { longPdf } from "../support/extreme.js";
import { scannedProse } from "../support/scans.js";

/** Under the sanitizers, time and memory mean nothing. */
export const isSanitized = process.env.ASAN_OPTIONS !== undefined;

/** The locked one opens with `secret`. */
export const ordinaryFiles = async () => ({
  "one page": textPdf(1),
  "eight pages": textPdf(8),
  "sixty pages": longPdf(60),
  mixed: pdfOf(["text", "blank", "scan"]),
  "scanned words": await scannedProse(1, 3),
  locked: lockedPdf("secret"),
});

/** Reports a finding, and lets the run go on to fail at its end. */
export function fail(finding: string): void {
  console.log(`FAILED: ${finding}`);
  process.exitCode = 1;
}

export function pdfsIn(folder: string): string[] {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => /\.pdf$/i.test(name));
  if (names.length === 0) throw new Error(`${folder} holds no PDFs`);
  return names.sort().map((name) => join(folder, name));
}

/** The code of a typed error. Any other error is a fault, and ends the run. */
export function codeOf(error: unknown): string {
  if (error instanceof PdfError) return error.code;
  throw error;
}

/** Runs jobs 0 to `count` - 1, `inFlight` at a time, and counts the outcomes that they name. */
export async function tally(count: number, inFlight: number, job: (index: number) => Promise<string>) {
  const outcomes: Record<string, number> = {};
  let next = 0;
  const lane = async () => {
    while (next < count) {
      const outcome = await job(next++);
      outcomes[outcome] = (outcomes[outcome] ?? 0) + 1;
    }
  };
  await Promise.all(Array.from({ length: inFlight }, lane));
  return outcomes;
}

export const msSince = (start: number) => Math.round(performance.now() - start);
