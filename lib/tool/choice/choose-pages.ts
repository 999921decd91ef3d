// Decides which pages of a PDF a request holds, and which of them matter most.
import type { PageRange } from "../../engine/pages/ranges.js";
import { finishPaced } from "../../engine/runtime/pace.js";
import { Question } from "../../engine/search/ranking/question.js";
import { PageRanker } from "../../engine/search/ranking/ranker.js";
import { type Excerpt, needsImage, omission, omittedFor, pageNumbers, rangesWithout } from "../documents/excerpt.js";
import type { TextRequest } from "../documents/reading.js";
import type { DocumentSession } from "../documents/session.js";
import { orderPages, type PagePick } from "./order.js";
import { outlineOfRest } from "./short-outline.js";
import { recognize, type Survey, survey } from "./survey.js";

export type PromptRequest = TextRequest & { prompt: string; maxPixels: number };

/** A Letter page at the least resolution that is sent. */
const pagePixels = 600_000;

/**
 * As `session.readText`, but with the pages in order of `relevance`. With no `pages`, a PDF that does not fit gives
 * those that bear most on the prompt.
 */
export async function readForPrompt(session: DocumentSession, { prompt, ...limits }: PromptRequest): Promise<Excerpt> {
  const request = { ...limits, figureBlocks: true };
  const { hasSubject } = await finishPaced(Question.parse(prompt));
  if (!hasSubject) return session.readText(request);
  if (request.pages || session.pageCount <= request.maxPages) {
    const excerpt = await session.readText(request);
    if (request.pages || !isOverTextLimit(excerpt) || session.pageCount === 1)
      return withRelevance(session, excerpt, { ...request, prompt });
  }
  const surveyed = await survey(session, prompt);
  return surveyed.singlesOut ? readChosen(session, surveyed, request) : session.readText(request);
}

const isOverTextLimit = (excerpt: Excerpt) => omittedFor(excerpt, "max_text_chars").length > 0;

async function withRelevance(
  session: DocumentSession,
  excerpt: Excerpt,
  { prompt, maxPixels }: PromptRequest,
): Promise<Excerpt> {
  if (excerpt.pages.length < 2) return excerpt;
  const ranker = new PageRanker(prompt);
  for (const page of excerpt.pages) await ranker.add(page);
  // Scans are worth reading for their order only if they cannot all be shown.
  const pictures = pageNumbers(excerpt, needsImage);
  if (pictures.length * pagePixels > maxPixels) await recognize(session, pictures, (read) => ranker.add(read));
  const { pages, singlesOut } = await ranker.rank();
  return singlesOut ? { ...excerpt, relevance: orderPages(pages).map(({ page }) => page) } : excerpt;
}

async function readChosen(session: DocumentSession, surveyed: Survey, request: TextRequest): Promise<Excerpt> {
  const order = orderPages(surveyed.pages);
  // The first page says what the document is, so it has a place after the best one.
  const claims = [...new Set([order[0], order.find(({ page }) => page === 1), ...order])].flatMap((pick) => pick ?? []);
  const wanted = claims.slice(0, request.maxPages);
  let picks = withinTextLimit(wanted, request.maxTextChars);
  let excerpt = await readPicks(session, picks, request);
  // Markdown is somewhat longer than the plain text by which the pages were picked.
  while (picks.length > 1 && isOverTextLimit(excerpt)) {
    picks = picks.slice(0, Math.floor(picks.length * 0.9));
    excerpt = await readPicks(session, picks, request);
  }

  const numbersOf = (list: readonly PagePick[]) => list.map(({ page }) => page);
  const reasons = new Map(picks.map(({ page, reason }) => [page, reason]));
  if (reasons.has(1) && !["named", "relevant"].includes(reasons.get(1) as string)) reasons.set(1, "first_page");
  const read = new Set(excerpt.pages.map(({ page }) => page));
  return {
    ...excerpt,
    pages: excerpt.pages.map((page) => ({ ...page, chosen: reasons.get(page.page) })),
    omitted: [
      ...excerpt.omitted,
      ...omission(numbersOf(wanted.filter(({ page }) => !reasons.has(page))), "max_text_chars"),
      ...omission(rangesWithout([[1, session.pageCount]], numbersOf(wanted)), "max_pages"),
    ],
    relevance: numbersOf(order).filter((page) => read.has(page)),
    unsearched: rangesWithout(surveyed.unsearched, [...read]),
    outline: await outlineOfRest(session, surveyed, read),
  };
}

/** The first pick is kept however long it is. */
function withinTextLimit(picks: readonly PagePick[], maxTextChars: number): PagePick[] {
  let room = maxTextChars;
  return picks.filter(({ pageChars }, index) => {
    if (index > 0 && pageChars > room) return false;
    room -= pageChars;
    return true;
  });
}

const readPicks = (session: DocumentSession, picks: readonly PagePick[], request: TextRequest) =>
  session.readText({ ...request, pages: picks.map(({ page }): PageRange => [page, page]) });
