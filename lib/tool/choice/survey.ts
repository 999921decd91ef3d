// Goes through a PDF to rank its pages for a prompt.
import { gapOf } from "../../engine/pages/judgement.js";
import { mergePageRanges, type PageRange, toRanges } from "../../engine/pages/ranges.js";
import { readPages } from "../../engine/pages/read-pages.js";
import { Selection } from "../../engine/pages/selection.js";
import { PageRanker, type PageText, type Ranking } from "../../engine/search/ranking/ranker.js";
import { searchReading, textToRank } from "../../engine/search/search.js";
import { internalsOf } from "../documents/reading.js";
import type { DocumentSession } from "../documents/session.js";
import { findOptions } from "./find-options.js";
import { SectionStarts } from "./section-starts.js";

/** At a few milliseconds a page, this is some seconds. */
const maxSurveyedPages = 5000;
// OCR's time goes by the amount of text, so these allow for a long deck of slides or some thirty full pages.
const maxOcrPages = 80;
const maxOcrChars = 80_000;

export type Survey = Ranking & {
  sectionStarts: SectionStarts;
  /** Pages whose words are unknown, so that they could not be chosen for them. */
  unsearched: PageRange[];
};

export async function survey(session: DocumentSession, prompt: string): Promise<Survey> {
  const { pageCount } = session;
  const ranker = new PageRanker(prompt);
  const sectionStarts = new SectionStarts();
  const unread = new Set<number>();
  const add = (read: PageText) => {
    sectionStarts.add(read.page, read.text);
    return ranker.add(read);
  };
  await session.use((document) =>
    internalsOf(document).run("search", session.callOptions, async ({ pdf }, call) => {
      for await (const result of readPages(pdf, new Selection({ maxPages: maxSurveyedPages }), searchReading, call)) {
        const gap = "error" in result ? "page_error" : gapOf(result);
        if (gap && gap !== "blank") unread.add(result.page);
        await add("error" in result ? { page: result.page, text: "" } : textToRank(result));
      }
    }),
  );
  await recognize(session, [...unread], (read) => {
    unread.delete(read.page);
    return add(read);
  });
  const beyond: PageRange[] = pageCount > maxSurveyedPages ? [[maxSurveyedPages + 1, pageCount]] : [];
  return {
    ...(await ranker.rank()),
    sectionStarts,
    unsearched: mergePageRanges([...toRanges([...unread]), ...beyond]),
  };
}

/** Hands over each of `pages` that OCR reads, as far as its limits go. The session keeps them for sending. */
export async function recognize(
  session: DocumentSession,
  pages: number[],
  use: (read: PageText) => Promise<void>,
): Promise<void> {
  const options = findOptions(session);
  if (!options.ocr || pages.length === 0) return;
  const selection = new Selection({ pages: pages.slice(0, maxOcrPages) });
  await session.use((document) =>
    internalsOf(document).run("search", options, async ({ pdf }, call) => {
      let chars = 0;
      for await (const result of readPages(pdf, selection, { inspect: true, ocr: options.ocr }, call)) {
        if ("error" in result || !(result.ocr || result.ocrUnread === "no_text")) continue;
        await use(textToRank(result));
        chars += result.body.text.length;
        if (chars >= maxOcrChars) break;
      }
    }),
  );
}
