// From a match in a page's text to what a caller is told of it.

import type { PageContent } from "../pages/content.js";
import { boxesOfRange, toBox } from "../structure/boxes.js";
import { appendText, detached, type MarkedText, oneLine, sliceText } from "../text/marked-text.js";
import { plainTextOf } from "../text/notation.js";
import type { Box } from "../types.js";
import type { Match } from "./phrase.js";

const contextChars = 80;
const maxQuotedChars = 200;

const noteLines = ({ notes }: PageContent) => notes.flatMap(({ lines }) => lines);

/** The page's own words, then its form values and annotations, with none of our labels or notation. */
export function searchableText(page: PageContent): MarkedText {
  if (page.notes.length === 0) return page.body;
  const whole = sliceText(page.body, 0);
  for (const line of noteLines(page)) appendText(whole, "\n", line);
  return whole;
}

/** The match and what surrounds it on one line, cut between words where there are any. */
export function snippetOf(marked: MarkedText, [start, end]: Match): string {
  const { text } = marked;
  let from = Math.max(0, start - contextChars);
  const matchEnd = Math.min(end, start + maxQuotedChars);
  let to = Math.min(text.length, matchEnd + contextChars);
  const [lead, tail] = [from > 0 ? "…" : "", to < text.length ? "…" : ""];
  if (lead) from += /^\S{0,20}\s+|^\p{Cs}/u.exec(text.slice(from, start))?.[0].length ?? 0;
  if (tail) to -= /\s+\S{0,20}$|\p{Cs}$/u.exec(text.slice(matchEnd, to))?.[0].length ?? 0;
  return detached(oneLine(lead + plainTextOf(sliceText(marked, from, to)) + tail));
}

/** For a page read with `wordBoxes`. A match in a form value or an annotation has the box of that. */
export function boxesOf(page: PageContent, [start, end]: Match): Box[] {
  const boxes = boxesOfRange(page.wordBoxes ?? [], start, end, page.reply);
  let lineEnd = page.body.text.length;
  for (const { text, box } of noteLines(page)) {
    if (lineEnd >= end) break;
    lineEnd += 1 + text.length;
    if (box && lineEnd > start) boxes.push(toBox(box, page.reply));
  }
  return boxes;
}
