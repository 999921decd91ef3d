import { formatPages, namePages } from "../../engine/pages/ranges.js";
import type { Omission, OmissionReason } from "../../engine/types.js";
import { type ChoiceReason, type Excerpt, pageNumbers } from "../documents/excerpt.js";
import { reportOf } from "../documents/report.js";

const causes: Record<OmissionReason | "context_window", string> = {
  max_pages: "over the limit on pages",
  max_text_chars: "over the limit on text",
  pixel_budget: "no room for a legible image within the limit on pixels",
  model_lacks_vision: "what only an image shows, as the model takes no images",
  context_window: "no room in the model's context window",
  page_error: "reading failed",
};

const choices: Record<ChoiceReason, string> = {
  first_page: "the first page",
  named: "named in the request",
  relevant: "best matches for the words of the request",
  neighbour: "next to a match",
  leading: "from the start, to fill the room",
};

export const describeOmission = ({ pages, reason }: Omission) => `Left out: ${namePages(pages)} (${causes[reason]}).`;

/** What the model and the caller are both told about a document, a sentence each. */
export function notesOf(excerpt: Excerpt): string[] {
  const { omitted, blankPages, figurePages, hiddenTextPages = [], chosen } = reportOf("", excerpt);
  const picks = chosen?.map(({ pages, reason }) => `${namePages(pages)} (${choices[reason]})`);
  const findings: [string, number[]][] = [
    ["Only the start of the text is included", pageNumbers(excerpt, (page) => page.cut)],
    ["A figure that the text does not carry, and that is not shown", figurePages],
    ["Hidden text, which a reader of the page cannot see", hiddenTextPages],
    ["Glyphs are missing from the image, for lack of a font", pageNumbers(excerpt, (p) => p.missingGlyphs && p.image)],
    ["Blank", blankPages],
  ];
  return [
    ...(picks ? [`The PDF does not fit whole, so pages were chosen for the request: ${picks.join("; ")}.`] : []),
    ...omitted.map(describeOmission),
    ...findings
      .filter(([, pages]) => pages.length > 0)
      .map(([what, pages]) => `${what}: ${namePages(formatPages(pages))}.`),
    ...excerpt.notices,
  ];
}

export const pageCountOf = ({ pageCount }: Pick<Excerpt, "pageCount">) =>
  `${pageCount} ${pageCount === 1 ? "page" : "pages"}`;

/** The caller's copy of the notes, with the way to read on. `alsoPass` names arguments that `pages` needs with it. */
export function statementOf(pdf: string, excerpt: Excerpt, alsoPass = ""): string | undefined {
  const { nextPages } = reportOf(pdf, excerpt);
  const readOn = nextPages ? [`To read on, ask again with pages: "${nextPages}"${alsoPass}.`] : [];
  const notes = [...notesOf(excerpt), ...readOn];
  return notes.length > 0 ? `${JSON.stringify(pdf)} (${pageCountOf(excerpt)}). ${notes.join(" ")}` : undefined;
}
