// What a call must tell of its OCR.

import { formatPages, namePages, type PageRange, toRanges } from "../pages/ranges.js";
import type { ExtractedPage, OcrUnreadReason } from "../types.js";
import { howToAddLanguage } from "./models.js";

/** `partly` is for pages that were read, except for some lines. */
type Outcome = "read" | "partly" | OcrUnreadReason;

export type OcrNotice = { kind: "ocr"; outcome: Outcome; pages: PageRange[] };

type Page = Pick<ExtractedPage, "page" | "ocr" | "ocrUnread">;

const wordings: Record<Outcome, (pages: string) => string> = {
  read: (pages) => `Text on ${pages} was read by OCR, and may hold errors.`,
  partly: (pages) => `OCR left out lines that it could not read on ${pages}.`,
  illegible: (pages) =>
    `OCR could not read the writing on ${pages}: it may be handwritten, unclear, or in a script that has no model here. To add a language, ${howToAddLanguage}.`,
  no_text: (pages) => `OCR found no text on ${pages}, which may hold a photograph or a drawing.`,
  deadline: (pages) => `OCR did not reach ${pages} before the deadline (deadlineMs).`,
  failed: (pages) => `OCR failed on ${pages}, or passed the limit of time or memory (timeoutMs, maxMemoryMb).`,
};

/** Gathers, page by page, what OCR made of each. */
export class OcrTally {
  readonly #pages = new Map<Outcome, number[]>(Object.keys(wordings).map((outcome) => [outcome as Outcome, []]));

  constructor(pages: Iterable<Page> = []) {
    for (const page of pages) this.add(page);
  }

  add({ page, ocr, ocrUnread }: Page): void {
    if (ocr) this.#pages.get("read")?.push(page);
    if (ocr?.unreadLines) this.#pages.get("partly")?.push(page);
    if (ocrUnread) this.#pages.get(ocrUnread)?.push(page);
  }

  notices(): OcrNotice[] {
    return Array.from(this.#pages, ([outcome, pages]) => ({
      kind: "ocr" as const,
      outcome,
      pages: toRanges(pages),
    })).filter(({ pages }) => pages.length > 0);
  }
}

export const wordOcrNotice = ({ outcome, pages }: OcrNotice) => wordings[outcome](namePages(formatPages(pages)));
