import { formatPages } from "../../engine/pages/ranges.js";
import type { Omission } from "../../engine/types.js";
import { type ChoiceReason, type Excerpt, hasText, omittedFor, pageNumbers, unreadPages } from "./excerpt.js";

/** What the model got of one PDF. */
export type DocumentReport = {
  pdf: string;
  pageCount: number;
  /** The file itself was sent. Its pages were not inspected, so the lists below are empty or absent. */
  sentWhole?: true;
  textPages: number[];
  imagePages: number[];
  /** Their text came from OCR. */
  ocrPages: number[];
  blankPages: number[];
  /** Sent as text alone, though they hold a picture or chart. */
  figurePages: number[];
  /** Their text has stretches that a reader of the page cannot see. Absent if nothing looked for any. */
  hiddenTextPages?: number[];
  /** The pages that were picked for the prompt from a PDF that did not fit, by why they were. */
  chosen?: { pages: string; reason: ChoiceReason }[];
  /** Pages that the choice could not take into account, such as scans that OCR did not reach. */
  unsearchedPages?: string;
  omitted: Omission[];
  /** The `pages` value that reads on, if there is more to read. */
  nextPages?: string;
};

export function reportOf(pdf: string, excerpt: Excerpt): DocumentReport {
  const unread = unreadPages(excerpt);
  const choices = [...new Set(excerpt.pages.flatMap(({ chosen }) => chosen ?? []))];
  const chosenFor = (reason: ChoiceReason) => formatPages(pageNumbers(excerpt, ({ chosen }) => chosen === reason));
  const reasons = [...new Set(excerpt.omitted.map(({ reason }) => reason))];
  return {
    pdf,
    pageCount: excerpt.pageCount,
    textPages: pageNumbers(excerpt, hasText),
    imagePages: pageNumbers(excerpt, (page) => page.image),
    ocrPages: pageNumbers(excerpt, (page) => page.ocr),
    blankPages: pageNumbers(excerpt, (page) => page.blank),
    figurePages: pageNumbers(excerpt, (page) => page.figure && !page.image),
    ...(excerpt.whole ? { sentWhole: true } : { hiddenTextPages: pageNumbers(excerpt, (page) => page.hidden?.length) }),
    ...(choices.length > 0 && { chosen: choices.map((reason) => ({ pages: chosenFor(reason), reason })) }),
    ...(excerpt.unsearched?.length && { unsearchedPages: formatPages(excerpt.unsearched) }),
    omitted: reasons.map((reason) => ({ pages: formatPages(omittedFor(excerpt, reason)), reason })),
    ...(unread.length > 0 && { nextPages: formatPages(unread) }),
  };
}
