// Gives text from OCR to the pages of an excerpt that would otherwise be lost.
import type { OcrSettings } from "../../engine/ocr/recognizer.js";
import type { PdfDocument } from "../../engine/types.js";
import {
  type Excerpt,
  type ExcerptPage,
  hasText,
  includes,
  keepPages,
  needsImage,
  omission,
  pageNumbers,
} from "./excerpt.js";
import { markdownOf } from "./reading.js";

/** The text keeps to the excerpt's limit, on which `wanted` have a claim in their order. */
export async function addOcrText(
  document: PdfDocument,
  excerpt: Excerpt,
  wanted: readonly ExcerptPage[],
  options: { ocr: OcrSettings; signal: AbortSignal },
): Promise<Excerpt> {
  const { maxTextChars = Number.MAX_SAFE_INTEGER } = excerpt;
  const found = await markdownOf(document, { ...options, pages: wanted.map(({ page }) => page), maxTextChars });
  const pages = new Map(excerpt.pages.map((page) => [page.page, page]));
  const read = new Map(found.pages.map((page) => [page.page, page]));
  let room = excerpt.pages.reduce((left, { text }) => left - text.length, maxTextChars);
  for (const page of wanted) {
    const { text = "", hidden, ocr, ocrUnread, cut } = read.get(page.page) ?? {};
    if (ocrUnread) pages.set(page.page, { ...page, ocrUnread });
    if (!ocr && !includes(found.overLimit, page.page)) continue;
    const growth = text.length - page.text.length;
    // Dropping the page is of no use if that leaves nothing to read.
    const isAlone = ![...pages.values()].some((other) => other !== page && (hasText(other) || other.image));
    if (ocr && (isAlone || (!cut && growth <= room))) {
      pages.set(page.page, { ...page, text, hidden, ocr, ...(cut && { cut }) });
      room -= growth;
    } else if (needsImage(page)) {
      pages.delete(page.page);
    }
  }

  const fitted = { ...keepPages(excerpt, [...pages.keys()], "max_text_chars"), pages: [...pages.values()] };
  const cutPages = pageNumbers(fitted, ({ cut }) => cut);
  return { ...fitted, omitted: [...fitted.omitted, ...omission(cutPages, "max_text_chars")] };
}
