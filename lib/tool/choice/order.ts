// From a ranking to the order in which pages deserve room in a request.
import type { RankedPage } from "../../engine/search/ranking/ranker.js";
import type { ChoiceReason } from "../documents/excerpt.js";

export type PagePick = { page: number; pageChars: number; reason: ChoiceReason };

/** The share of its score that a match lends to the pages beside it, where its sentence or its table may go on. */
const neighbourShare = 0.2;
/** Tables that follow one another tend to be read together. This is the share that one lends to those nearby. */
const tableRunShare = 0.35;
const tableRunSteps = [-4, -3, -2, -1, 1, 2, 3, 4];

/** Every ranked page, from the one that bears most on the question. */
export function orderPages(ranked: readonly RankedPage[]): PagePick[] {
  const byNumber = new Map(ranked.map((page) => [page.page, page]));
  const picks = ranked.map(({ page, pageChars, score, isNamed, tableFit }) => {
    const around = (steps: number[]) => steps.flatMap((step) => byNumber.get(page + step) ?? []);
    const lent =
      neighbourShare * Math.max(0, ...around([-1, 1]).map((other) => other.score + Number(other.isNamed))) +
      tableRunShare * tableFit * Math.max(0, ...around(tableRunSteps).map((other) => other.score * other.tableFit));
    const reason: ChoiceReason = isNamed ? "named" : lent > score ? "neighbour" : score > 0 ? "relevant" : "leading";
    return { page, pageChars, reason, isNamed, worth: score + lent };
  });
  return picks.sort((a, b) => Number(b.isNamed) - Number(a.isNamed) || b.worth - a.worth || a.page - b.page);
}
