// From a match in a page's text to what a caller is told of it.

import { labelOf, type PageContent } from "../pages/content.js";
import { type ReadSettings, readPages } from "../pages/read-pages.js";
import { Selection } from "../pages/selection.js";
import type { Call } from "../runtime/calls.js";
import { pace } from "../runtime/pace.js";
import type { SharedPdf } from "../runtime/shared-pdf.js";
import { boxesOfRange, toBox } from "../structure/boxes.js";
import { appendText, detached, hasMark, type MarkedText, marks, oneLine, sliceText } from "../text/marked-text.js";
import { plainTextOf } from "../text/notation.js";
import type { Box, SearchHit } from "../types.js";
import type { Match } from "./phrase.js";

export type Found = { page: number; pageChars: number; isRecognized: boolean; match: Match };

export const foundOn = ({ page, body, ocr }: PageContent, match: Match): Found => ({
  page,
  pageChars: body.text.length,
  isRecognized: ocr !== undefined,
  match,
});

const contextChars = 80;
const maxQuotedChars = 200;
/** Ten times a dense page. The places of more words than that would hold the event loop while they are parsed. */
const maxBoxedPageChars = 200_000;

const noteLines = ({ notes }: PageContent) => notes.flatMap(({ lines }) => lines);

/** The page's own words, then its form values and annotations, with none of our labels or notation. */
export function searchableText(page: PageContent): MarkedText {
  if (page.notes.length === 0) return page.body;
  const whole = sliceText(page.body, 0);
  for (const line of noteLines(page)) appendText(whole, "\n", line);
  return whole;
}

/**
 * Only the pages with hits pay for the places of their words and for inspection, by being read again. Each is read with
 * OCR only if it was before, since its text must be the same.
 */
export async function describeHits(
  pdf: SharedPdf,
  found: readonly Found[],
  ocr: ReadSettings["ocr"],
  call: Call,
): Promise<SearchHit[]> {
  const hits = new Map<Found, SearchHit>();
  const wayOf = ({ isRecognized, pageChars }: Found) =>
    isRecognized ? "ocr" : pageChars > maxBoxedPageChars ? "bare" : "boxed";
  const readings = { ocr: { wordBoxes: true, ocr }, bare: {}, boxed: { wordBoxes: true } };
  for (const way of new Set(found.map(wayOf))) {
    const wanted = found.filter((one) => wayOf(one) === way);
    const selection = new Selection({ pages: [...new Set(wanted.map(({ page }) => page))] });
    let next = 0;
    for await (const result of readPages(pdf, selection, { ...readings[way], inspect: true }, call)) {
      const content = "error" in result ? undefined : { ...result, marked: searchableText(result) };
      for (let one = wanted[next]; one?.page === result.page; one = wanted[++next]) {
        if (content) hits.set(one, hitOf(content, content.marked, one.match));
        await pace();
      }
    }
  }
  // A page that was read a moment ago still has the hit, even if this heavier reading fails.
  return found.map((one) => hits.get(one) ?? { page: one.page, snippet: "", boxes: [] });
}

function hitOf(content: PageContent, marked: MarkedText, match: Match): SearchHit {
  const { page, reply } = content;
  return { page, ...labelOf(page, reply.label), ...snippetOf(marked, match), boxes: boxesOf(content, match) };
}

/** The match and what surrounds it on one line, cut between words where there are any. */
function snippetOf(marked: MarkedText, [start, end]: Match): Pick<SearchHit, "snippet" | "hidden"> {
  const { text } = marked;
  let from = Math.max(0, start - contextChars);
  const matchEnd = Math.min(end, start + maxQuotedChars);
  let to = Math.min(text.length, matchEnd + contextChars);
  const [lead, tail] = [from > 0 ? "…" : "", to < text.length ? "…" : ""];
  if (lead) from += /^\S{0,20}\s+|^\p{Cs}/u.exec(text.slice(from, start))?.[0].length ?? 0;
  if (tail) to -= /\s+\S{0,20}$|\p{Cs}$/u.exec(text.slice(matchEnd, to))?.[0].length ?? 0;
  const quoted = sliceText(marked, from, to);
  const snippet = detached(oneLine(lead + plainTextOf(quoted) + tail));
  return { snippet, ...(hasMark(quoted, marks.hidden) && { hidden: true }) };
}

/** For a page read with `wordBoxes`. A match in a form value or an annotation has the box of that. */
function boxesOf(page: PageContent, [start, end]: Match): Box[] {
  const boxes = boxesOfRange(page.wordBoxes ?? [], start, end, page.reply);
  let lineEnd = page.body.text.length;
  for (const { text, box } of noteLines(page)) {
    if (lineEnd >= end) break;
    lineEnd += 1 + text.length;
    if (box && lineEnd > start) boxes.push(toBox(box, page.reply));
  }
  return boxes;
}
