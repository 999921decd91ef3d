import { toOcrSettings } from "../../engine/ocr/recognizer.js";
import type { DocumentSession } from "../documents/session.js";

/** For a walk through a whole document: OCR reads the pages that have no text, and not every picture on the others. */
export function findOptions({ callOptions }: DocumentSession) {
  const ocr = toOcrSettings(callOptions.ocr);
  return { ...callOptions, ocr: ocr && { ...ocr, pictures: false } };
}
