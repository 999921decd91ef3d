// The one place that says whether a page's text stands for the page.

import type { PageMeasures } from "../runtime/page-reply.js";
import type { ExtractedPage, ImageNeed, PageFindings, UnsearchedReason } from "../types.js";
import type { PageContent } from "./content.js";
import { isGarbled } from "./garbled-text.js";

type JudgedPage = Pick<PageContent, "reply" | "body" | "notes">;

export const defaultMinTextChars = 200;

// Shares of the page's area.
const minScanShare = 0.5;
const maxStampShare = 0.03;
/** Above this, the drawing on a page with little text may be its words, turned into outlines. */
const minOutlinedShare = 0.3;

function hasLittleText({ body, notes }: JudgedPage, minTextChars: number): boolean {
  const lines = notes.flatMap(({ lines }) => lines);
  return lines.reduce((chars, { text }) => chars + text.length, body.text.trim().length) < minTextChars;
}

function imageNeed(page: JudgedPage, measures: PageMeasures, minTextChars: number): ImageNeed | undefined {
  const isStampedScan =
    measures.imageShare >= minScanShare &&
    measures.ocrChars < minTextChars &&
    (measures.bodyChars < minTextChars || measures.textShare < maxStampShare);
  if (isStampedScan) return "scan";
  if (isGarbled(page.body.text, measures.unmappedChars)) return "garbled";
  if (measures.drawn && hasLittleText(page, minTextChars)) return "little_text";
  return measures.unexplainedInk ? "marks" : undefined;
}

export function judgePage(page: JudgedPage, measures: PageMeasures, minTextChars: number): PageFindings {
  const { reply, body } = page;
  if (!measures.drawn && !body.text.trim() && !reply.fields && !reply.xfa) return { blank: true };
  const needsImage = imageNeed(page, measures, minTextChars);
  if (needsImage) return { needsImage };
  return reply.figures ? { figure: true } : {};
}

/** Why a page has no text worth the name, if it has none. Of a page that was not inspected, only its text can tell. */
export function gapOf({ reply: { measures }, body, findings, ocr }: PageContent): UnsearchedReason | undefined {
  if (ocr) return undefined;
  if (!measures) return isGarbled(body.text) ? "garbled" : undefined;
  const { blank, needsImage } = findings;
  if (blank) return "blank";
  if (needsImage === "scan" || needsImage === "garbled") return needsImage;
  const isPicture = !/\p{L}/u.test(body.text) || measures.graphicShare >= minOutlinedShare;
  return needsImage === "little_text" && isPicture ? "scan" : undefined;
}

/** The same judgement, for code that has only a page as callers get it. */
export function unreadReason({ needsImage, blank, text, ocr }: ExtractedPage): "scan" | "garbled" | undefined {
  if (blank || ocr) return undefined;
  if (needsImage === "scan" || needsImage === "garbled") return needsImage;
  return needsImage === "little_text" && !/[\p{L}\p{N}]/u.test(text) ? "scan" : undefined;
}
