import { type Notice, wordNotice } from "../../engine/notices.js";
import { OcrTally } from "../../engine/ocr/notices.js";
import { formatPages, namePages, type PageRange } from "../../engine/pages/ranges.js";
import type { Omission, OmissionReason } from "../../engine/types.js";
import { type ChoiceReason, type Excerpt, type ExcerptPage, isReadByOcr, pageNumbers } from "../documents/excerpt.js";
import { type DocumentReport, reportOf } from "../documents/report.js";
import { mark, markThenQuote } from "./marks.js";

const causes: Record<OmissionReason, string> = {
  max_pages: "over the limit on pages",
  max_text_chars: "over the limit on text",
  pixel_budget: "no room for a legible image within the limit on pixels or bytes",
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

const maxListChars = 1000;

/** The report has the whole list. */
const named = (pages: string) =>
  namePages(pages.length > maxListChars ? `${pages.slice(0, pages.lastIndexOf(",", maxListChars))} and more` : pages);

export const describeOmission = ({ pages, reason }: Omission) => `Left out: ${named(pages)} (${causes[reason]}).`;

function findingsOf(excerpt: Excerpt, { figurePages, hiddenTextPages = [], blankPages }: DocumentReport) {
  const where = (test: (page: ExcerptPage) => unknown) => pageNumbers(excerpt, test);
  const findings: [string, readonly (number | PageRange)[]][] = [
    ["Not searched when the pages were chosen", excerpt.unsearched ?? []],
    ["Only the start of the text is included", where((page) => page.cut)],
    [
      "Marks that the text does not carry, such as a signature, a stamp, a tick or drawn words, and that are not shown",
      where((page) => page.needsImage === "marks" && !page.image),
    ],
    ["No image is shown, so any picture or handwriting is missing", where((page) => isReadByOcr(page) && !page.image)],
    ["A figure that the text does not carry, and that is not shown", figurePages],
    ["Hidden text, which a reader of the page cannot see", hiddenTextPages],
    ["Glyphs are missing from the image, for lack of a font", where((page) => page.missingGlyphs && page.image)],
    ["Blank", blankPages],
  ];
  return findings
    .filter(([, pages]) => pages.length > 0)
    .map(([what, pages]) => `${what}: ${named(formatPages(pages))}.`);
}

/** Batches of one document repeat its notices. */
const wordNotices = (notices: readonly Notice[]) => [...new Set(notices.map(wordNotice))];

const quotesNames = (notice: Notice) => "names" in notice;

/** What the model and the caller are both told about a document, a sentence each. None quotes the document. */
function notesOf(excerpt: Excerpt): string[] {
  const report = reportOf("", excerpt);
  const picks = report.chosen?.map(({ pages, reason }) => `${named(pages)} (${choices[reason]})`);
  return [
    ...(picks ? [`The PDF does not fit whole, so pages were chosen for the request: ${picks.join("; ")}.`] : []),
    ...report.omitted.map(describeOmission),
    ...wordNotices(new OcrTally(excerpt.pages).notices()),
    ...findingsOf(excerpt, report),
    ...wordNotices(excerpt.notices.filter((notice) => !quotesNames(notice))),
  ];
}

/** The model's copy of the notes. The names of attached files are the document's words, and stay outside the marks. */
export function noteLines(excerpt: Excerpt, name?: string): string[] {
  const about = name === undefined ? "" : `"${name}": `;
  const quoting = wordNotices(excerpt.notices.filter(quotesNames));
  return [
    ...notesOf(excerpt).map((note) => mark(about + note)),
    ...quoting.map((sentence) => markThenQuote(`${about}About the file:`, sentence)),
  ];
}

export const pageCountOf = ({ pageCount }: Pick<Excerpt, "pageCount">) =>
  `${pageCount} ${pageCount === 1 ? "page" : "pages"}`;

/** The caller's copy of the notes, with the way to read on. `alsoPass` names arguments that `pages` needs with it. */
export function statementOf(pdf: string, excerpt: Excerpt, alsoPass = ""): string | undefined {
  const { nextPages } = reportOf(pdf, excerpt);
  const readOn = nextPages ? [`To read on, ask again with pages: "${nextPages}"${alsoPass}.`] : [];
  const notes = [...notesOf(excerpt), ...wordNotices(excerpt.notices.filter(quotesNames)), ...readOn];
  return notes.length > 0 ? `${JSON.stringify(pdf)} (${pageCountOf(excerpt)}). ${notes.join(" ")}` : undefined;
}
