import { formatPages, namePages } from "../engine/page-ranges.js";
import type { OmissionReason } from "../engine/types.js";
import { pageNumbers, type Reading, reportOf } from "./reading.js";

const causes: Record<OmissionReason, string> = {
  max_pages: "over the limit on pages",
  max_text_chars: "over the limit on text",
  pixel_budget: "no room for a legible image within the limit on pixels",
  model_lacks_vision: "what only an image shows, as the model takes no images",
  page_error: "reading failed",
};

/** What the model and the caller are both told about a document, a sentence each. */
export function notesOf(reading: Reading): string[] {
  const { omitted, blankPages, figurePages, hiddenTextPages } = reportOf("", reading);
  const findings: [string, number[]][] = [
    ["Only the start of the text is included", pageNumbers(reading, (page) => page.cut)],
    ["A figure that the text does not carry, and that is not shown", figurePages],
    ["Hidden text, which a reader of the page cannot see", hiddenTextPages],
    ["Glyphs are missing from the image, for lack of a font", pageNumbers(reading, (p) => p.missingGlyphs && p.image)],
    ["Blank", blankPages],
  ];
  return [
    ...omitted.map(({ pages, reason }) => `Left out: ${namePages(pages)} (${causes[reason]}).`),
    ...findings
      .filter(([, pages]) => pages.length > 0)
      .map(([what, pages]) => `${what}: ${namePages(formatPages(pages))}.`),
    ...reading.notices,
  ];
}

export const pageCountOf = ({ pageCount }: Pick<Reading, "pageCount">) =>
  `${pageCount} ${pageCount === 1 ? "page" : "pages"}`;

/** The caller's copy of the notes, with the way to read on. `alsoPass` names arguments that `pages` needs with it. */
export function statementOf(pdf: string, reading: Reading, alsoPass = ""): string | undefined {
  const { nextPages } = reportOf(pdf, reading);
  const readOn = nextPages ? [`To read on, ask again with pages: "${nextPages}"${alsoPass}.`] : [];
  const notes = [...notesOf(reading), ...readOn];
  return notes.length > 0 ? `${JSON.stringify(pdf)} (${pageCountOf(reading)}). ${notes.join(" ")}` : undefined;
}
