// Goes through a whole PDF to rank its pages for a prompt.
import { formatPages, type PageRange } from "../../engine/pages/ranges.js";
import { PageRanker, type Ranking } from "../../engine/search/ranking/ranker.js";
import type { DocumentSession } from "../documents/session.js";

/** At a few milliseconds a page, this is some seconds. */
export const maxSurveyedPages = 5000;

export type Survey = Ranking & {
  /** Of each page's plain text. */
  lengths: Map<number, number>;
  /** Pages whose words are unknown, so that they could not be chosen for them. */
  unsearched: PageRange[];
};

export function survey(session: DocumentSession, prompt: string): Promise<Survey> {
  return session.use(async (document) => {
    const { pageCount, callOptions } = session;
    const ranker = new PageRanker(prompt);
    const lengths = new Map<number, number>();
    const range = formatPages([[1, Math.min(pageCount, maxSurveyedPages)]]);
    for await (const page of document.stream({ mode: "text", range, signal: callOptions.signal })) {
      lengths.set(page.page, page.text.length);
      await ranker.add(page);
    }
    const unsearched: PageRange[] = pageCount > maxSurveyedPages ? [[maxSurveyedPages + 1, pageCount]] : [];
    return { ...(await ranker.rank()), lengths, unsearched };
  });
}
