// Goes through a whole PDF to rank its pages for a prompt.
import { gapOf } from "../../engine/pages/judgement.js";
import { mergePageRanges, type PageRange } from "../../engine/pages/ranges.js";
import { readPages } from "../../engine/pages/read-pages.js";
import { Selection } from "../../engine/pages/selection.js";
import { PageRanker, type Ranking } from "../../engine/search/ranking/ranker.js";
import { searchReading, textToRank } from "../../engine/search/search.js";
import { internalsOf } from "../documents/reading.js";
import type { DocumentSession } from "../documents/session.js";
import { SectionStarts } from "./section-starts.js";

/** At a few milliseconds a page, this is some seconds. */
const maxSurveyedPages = 5000;

export type Survey = Ranking & {
  sectionStarts: SectionStarts;
  /** Pages whose words are unknown, so that they could not be chosen for them. */
  unsearched: PageRange[];
};

export function survey(session: DocumentSession, prompt: string): Promise<Survey> {
  const { pageCount, callOptions } = session;
  return session.use(async (document) => {
    const ranker = new PageRanker(prompt);
    const sectionStarts = new SectionStarts();
    const unsearched: PageRange[] = pageCount > maxSurveyedPages ? [[maxSurveyedPages + 1, pageCount]] : [];
    await internalsOf(document).run("search", callOptions, async ({ pdf }, call) => {
      for await (const result of readPages(pdf, new Selection({ maxPages: maxSurveyedPages }), searchReading, call)) {
        const { page } = result;
        const gap = "error" in result ? "page_error" : gapOf(result);
        if (gap && gap !== "blank") unsearched.push([page, page]);
        const read = "error" in result ? { page, text: "" } : textToRank(result);
        sectionStarts.add(page, read.text);
        await ranker.add(read);
      }
    });
    return { ...(await ranker.rank()), sectionStarts, unsearched: mergePageRanges(unsearched) };
  });
}
