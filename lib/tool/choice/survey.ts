// Goes through a whole PDF to rank its pages for a prompt.
import type { Document } from "../../engine/document.js";
import { gapOf } from "../../engine/pages/judgement.js";
import { mergePageRanges, type PageRange } from "../../engine/pages/ranges.js";
import { readPages } from "../../engine/pages/read-pages.js";
import { Selection } from "../../engine/pages/selection.js";
import { headingsOf, headingsReading } from "../../engine/search/outline.js";
import { PageRanker, type Ranking } from "../../engine/search/ranking/ranker.js";
import { searchReading, textToRank } from "../../engine/search/search.js";
import type { OutlineEntry } from "../../engine/types.js";
import { isPageFailure } from "../documents/excerpt.js";
import type { DocumentSession } from "../documents/session.js";

/** At a few milliseconds a page, this is some seconds. */
const maxSurveyedPages = 5000;

export type Survey = Ranking & {
  /** Of each page's plain text. */
  lengths: Map<number, number>;
  outline: OutlineEntry[];
  /** Pages whose words are unknown, so that they could not be chosen for them. */
  unsearched: PageRange[];
};

export function survey(session: DocumentSession, prompt: string): Promise<Survey> {
  const { pageCount, callOptions } = session;
  return session.use(async (document) => {
    const bookmarks = await bookmarksOf(session);
    const reading = bookmarks.length > 0 ? searchReading : headingsReading;
    const ranker = new PageRanker(prompt);
    const lengths = new Map<number, number>();
    const headings: OutlineEntry[] = [];
    const unsearched: PageRange[] = pageCount > maxSurveyedPages ? [[maxSurveyedPages + 1, pageCount]] : [];
    await (document as Document).run("search", callOptions, async ({ pdf }, call) => {
      for await (const result of readPages(pdf, new Selection({ maxPages: maxSurveyedPages }), reading, call)) {
        const { page } = result;
        const gap = "error" in result ? "page_error" : gapOf(result);
        if (gap && gap !== "blank") unsearched.push([page, page]);
        const text = "error" in result ? { page, text: "" } : textToRank(result);
        lengths.set(page, text.text.length);
        await ranker.add(text);
        if (!("error" in result)) for (const heading of headingsOf(result)) headings.push(heading);
      }
    });
    const outline = bookmarks.length > 0 ? bookmarks : headings;
    return { ...(await ranker.rank()), lengths, outline, unsearched: mergePageRanges(unsearched) };
  });
}

/** Those that lead to a page. Bookmarks that cannot be read are done without. */
async function bookmarksOf({ document, callOptions }: DocumentSession): Promise<OutlineEntry[]> {
  try {
    const bookmarks = await document.outline({ bookmarksOnly: true, signal: callOptions.signal });
    return bookmarks.filter(({ page }) => page !== undefined);
  } catch (error) {
    if (isPageFailure(error)) return [];
    throw error;
  }
}
