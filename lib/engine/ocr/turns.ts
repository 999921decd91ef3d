import { PdfError } from "../errors.js";
import type { Call } from "../runtime/calls.js";
import type { SharedPdf } from "../runtime/shared-pdf.js";
import { type OcrSettings, Recognizer } from "./recognizer.js";

/**
 * The clockwise quarter turns that make scanned pages upright, for those that need any. It reads only a few lines of
 * each. A page that fails or is not reached counts as upright.
 */
export async function findTurns(
  pdf: SharedPdf,
  pages: readonly number[],
  ocr: OcrSettings,
  call: Call,
): Promise<Map<number, number>> {
  const recognizer = await Recognizer.create(pdf, ocr, call);
  const turns = new Map<number, number>();
  try {
    await Promise.all(
      pages.map(async (page) => {
        const found = recognizer.stored(page, "add") ?? (await recognizer.recognize(page, "turn"));
        if (found !== "late" && !(found instanceof PdfError) && found.quarterTurns) turns.set(page, found.quarterTurns);
      }),
    );
  } finally {
    recognizer.close();
  }
  return turns;
}
