// What a reader must know that the pages' text does not say. It stays typed until it is worded here.

import { type PdfError, withDetail } from "./errors.js";
import { type OcrNotice, wordOcrNotice } from "./ocr/notices.js";
import { formatPages, namePages, type PageRange } from "./pages/ranges.js";
import type { Summary } from "./runtime/document-reply.js";
import type { SearchResult, UnsearchedReason } from "./types.js";

export type Notice =
  | OcrNotice
  | { kind: "cut_short" | "repaired" }
  | { kind: "dynamic_form" }
  | { kind: "portfolio" | "attachments"; names: string[]; count: number }
  | { kind: "failed_pages"; errors: PdfError[] }
  | { kind: "unread_scans" | "damaged_pages"; pages: PageRange[] }
  | { kind: "garbled_pages"; pages: PageRange[] }
  | { kind: "absent_pages"; pages: PageRange[]; pageCount: number };

const maxListed = 50;
const maxNameChars = 120;

export function documentNotices(summary: Summary, failures: ReadonlyMap<number, PdfError> = new Map()): Notice[] {
  const { attachments: names, attachmentCount: count } = summary;
  const notices: Notice[] = [];
  if (summary.cutShort) notices.push({ kind: "cut_short" });
  if (summary.repaired) notices.push({ kind: "repaired" });
  if (summary.portfolio || count > 0)
    notices.push({ kind: summary.portfolio ? "portfolio" : "attachments", names, count });
  if (summary.dynamicXfa) notices.push({ kind: "dynamic_form" });
  if (failures.size > 0) notices.push({ kind: "failed_pages", errors: [...failures.values()] });
  return notices;
}

function list(items: readonly string[], separator: string, count = items.length): string {
  const more = count > maxListed ? `${separator}and ${count - maxListed} more` : "";
  return items.slice(0, maxListed).join(separator) + more;
}

/** Names come from the PDF, so they are quoted and kept to one short line. */
const listNames = ({ names, count }: { names: string[]; count: number }) =>
  list(
    names.map((name) => JSON.stringify(name.slice(0, maxNameChars))),
    ", ",
    count,
  ) || "none is listed";

export function wordNotice(notice: Notice): string {
  switch (notice.kind) {
    case "cut_short":
      return "The file is cut short, so pages or parts of pages may be missing, and so may its latest changes, such as what was filled in.";
    case "repaired":
      return "The file is damaged and was repaired, so parts of it may be missing or wrong.";
    case "damaged_pages":
      return `The file is damaged on ${namePages(formatPages(notice.pages))}, where text may be missing or wrong.`;
    case "dynamic_form":
      return "This is a dynamic XFA form: its pages hold only a notice for PDF viewers. The form's data follows the text of page 1.";
    case "portfolio":
      return `This is a PDF portfolio: its pages are only a cover. Its content is in attached files, which were not read: ${listNames(notice)}.`;
    case "attachments":
      return `The PDF has attached files, which were not read: ${listNames(notice)}.`;
    case "failed_pages":
      return `${list(notice.errors.map(withDetail), ". ")}.`;
    case "unread_scans":
      return `The text lacks what is scanned or drawn on ${namePages(formatPages(notice.pages))}. Use OCR or images to read it.`;
    case "ocr":
      return wordOcrNotice(notice);
    case "garbled_pages":
      return `The text is garbled on ${namePages(formatPages(notice.pages))}. Use OCR or images to read it.`;
    case "absent_pages":
      return `The document ends at page ${notice.pageCount}, before ${formatPages(notice.pages)}.`;
  }
}

const gapNames: Record<UnsearchedReason, string> = {
  scan: "scanned or drawn",
  garbled: "the text is garbled",
  blank: "blank",
  page_error: "reading failed",
};

export const describeUnsearched = ({ pages, reason }: SearchResult["unsearched"][number]) =>
  `No text to search on ${namePages(pages)} (${gapNames[reason]}).`;

export const describeUnoutlined = (pages: readonly number[]) => {
  const more = pages.length > maxListed ? ` and ${pages.length - maxListed} more` : "";
  const listed = namePages(formatPages(pages.slice(0, maxListed)));
  return `Reading failed on ${listed}${more}, so any headings there are missing.`;
};
