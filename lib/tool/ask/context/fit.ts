import { ModelError } from "../../../providers/errors.js";
import type { Part } from "../../../providers/types.js";
import { byRelevance, type ExcerptPage, hasText, keepPages, needsImage } from "../../documents/excerpt.js";
import type { SessionExcerpt } from "../sources.js";
import type { Room } from "./budget.js";
import { sizeOfImage, sizeOfParts, sizeOfText, sumOf } from "./size.js";

/** A page that is kept. A figure beside its text can be given up without giving up the page. */
type KeptPage = { document: number; page: ExcerptPage };

/** Stands for the line that introduces a page. */
const heading = "⟦Page 100⟧\n\n";

export function noRoom({ contextTokens }: Room, what = "not even one page fits"): ModelError {
  return new ModelError("context_exceeded", `${what} in the model's context window (about ${contextTokens} tokens)`);
}

/** Keeps the pages that fit, by their relevance and from each PDF in turn. The rest become `context_window`. */
export function fitReadings(
  readings: SessionExcerpt[],
  room: Room,
  partsFor: (readings: SessionExcerpt[]) => Part[],
): SessionExcerpt[] {
  const costOf = (kept: SessionExcerpt[]) => room.costOf(sizeOfParts(partsFor(kept)));
  if (!Number.isFinite(room.tokens) || costOf(readings) <= room.tokens) return readings;

  // An outline is of less use than a page.
  const plain = readings.map((reading) => ({ ...reading, excerpt: { ...reading.excerpt, outline: undefined } }));
  const frameTokens = costOf(withOnly(plain, []));
  const candidates = inTurn(plain);
  const picks = pickWithin(candidates, room.tokens - frameTokens, room);
  // What is said about the pages that were left out takes room too.
  while (picks.length > 0 && costOf(withOnly(plain, picks)) > room.tokens) picks.pop();
  if (picks.some(hasContent)) return withOnly(plain, picks);

  const fitsAlone = (pick: KeptPage) => hasContent(pick) && costOf(withOnly(plain, [pick])) <= room.maxTokens;
  const only = candidates.map(withoutFigure).find(fitsAlone);
  if (!only) throw noRoom(room);
  return withOnly(plain, [only]);
}

const hasContent = ({ page }: KeptPage) => !page.blank;

/** The notes then say that the page has a figure, or marks, that are not shown. */
const withoutFigure = (pick: KeptPage): KeptPage =>
  needsImage(pick.page) && !(pick.page.needsImage === "marks" && hasText(pick.page))
    ? pick
    : { ...pick, page: { ...pick.page, image: undefined } };

function inTurn(readings: SessionExcerpt[]): KeptPage[] {
  const ranked = readings.flatMap(({ excerpt }, document) =>
    byRelevance(excerpt).map((page, rank) => ({ document, page, rank })),
  );
  return ranked.sort((a, b) => a.rank - b.rank);
}

/** Each PDF stops at its first page that finds no room, so that pages read in order stay one run. */
function pickWithin(candidates: KeptPage[], tokens: number, room: Room): KeptPage[] {
  const costOf = ({ page }: KeptPage) =>
    room.costOf(sumOf([sizeOfText(heading + page.text), ...(page.image ? [sizeOfImage(page.image)] : [])]));
  const picks: KeptPage[] = [];
  const stopped = new Set<number>();
  let left = tokens;
  for (const candidate of candidates) {
    if (stopped.has(candidate.document)) continue;
    const pick = costOf(candidate) <= left ? candidate : withoutFigure(candidate);
    const cost = costOf(pick);
    if (cost <= left) {
      picks.push(pick);
      left -= cost;
    } else if (picks.some(hasContent) || cost <= tokens + room.maxTokens - room.tokens) {
      stopped.add(candidate.document);
    }
  }
  return picks;
}

const withOnly = (readings: SessionExcerpt[], picks: KeptPage[]): SessionExcerpt[] =>
  readings.map(({ session, excerpt }, index) => {
    const pages = picks.flatMap(({ document, page }) => (document === index ? page : []));
    const kept = keepPages(
      excerpt,
      pages.map(({ page }) => page),
      "context_window",
    );
    return { session, excerpt: { ...kept, pages: pages.sort((a, b) => a.page - b.page) } };
  });
