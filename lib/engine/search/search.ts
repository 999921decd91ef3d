import { PdfError, PdfFormatError } from "../errors.js";
import { documentNotices, wordNotice } from "../notices.js";
import { positiveCount } from "../numbers.js";
import { OcrTally } from "../ocr/notices.js";
import type { PageContent } from "../pages/content.js";
import { gapOf } from "../pages/judgement.js";
import { countPages, formatPages, type PageRange } from "../pages/ranges.js";
import { type ReadSettings, readPages } from "../pages/read-pages.js";
import { Selection } from "../pages/selection.js";
import type { Call } from "../runtime/calls.js";
import { finishPaced } from "../runtime/pace.js";
import type { SharedPdf } from "../runtime/shared-pdf.js";
import type { SearchOptions, SearchResult, UnsearchedReason } from "../types.js";
import { describeHits, type Found, foundOn, searchableText } from "./hits.js";
import { findMatches } from "./matches.js";
import { Phrase } from "./phrase.js";
import { PageRanker, type PageText } from "./ranking/ranker.js";

export const defaultHitLimit = 20;

/** Inspecting every page would add a sixth to the time, and a page with more text than this is no scan under a stamp. */
export const searchReading = { inspectBelowChars: 600 };

/** What both kinds of search work with. */
type Walk = {
  selected: PageRange[];
  limit: number;
  cursor: string | undefined;
  /** The pages that could be read. It notes the gaps, except on a page whose start an earlier result dealt with. */
  read(ranges: readonly PageRange[], resumedPage?: number): AsyncIterable<PageContent>;
};
type Finding = { found: Found[]; nextCursor?: string | undefined };

/** A cursor says which kind of search it continues. */
export const isRankedCursor = (cursor: unknown) => /^\s*r\d/.test(String(cursor));

export async function search(pdf: SharedPdf, query: string, options: SearchOptions, call: Call): Promise<SearchResult> {
  const summary = await pdf.open(call);
  const phrase = new Phrase(typeof query === "string" ? query : "");
  if (phrase.isEmpty) throw new PdfFormatError("The search query must be text, and not blank");
  const limit = positiveCount("limit", options.limit ?? defaultHitLimit);
  const { selected } = new Selection({ range: options.range }).within(summary.pageCount);
  const settings: ReadSettings = { ...searchReading, ocr: options.ocr, onProgress: options.onProgress };

  const failures = new Map<number, PdfError>();
  const recognized = new OcrTally();
  const gaps: Record<UnsearchedReason, number[]> = { scan: [], garbled: [], blank: [], page_error: [] };
  async function* read(ranges: readonly PageRange[], resumedPage?: number) {
    const selection = new Selection(ranges.length > 0 ? { range: formatPages(ranges) } : { pages: [] });
    for await (const result of readPages(pdf, selection, settings, call)) {
      const gap = "error" in result ? "page_error" : result.page !== resumedPage && gapOf(result);
      if (gap) gaps[gap].push(result.page);
      if ("error" in result) {
        failures.set(result.page, result.error);
        continue;
      }
      recognized.add(result);
      yield result;
    }
  }
  const walk = { selected, limit, cursor: options.cursor ? String(options.cursor).trim() : undefined, read };
  const isRanked = options.rank || isRankedCursor(walk.cursor);
  const { found, nextCursor } = await (isRanked ? findBestPages(query, walk) : findPhrase(phrase, walk));
  if (failures.size > 0 && failures.size === countPages(selected)) throw failures.values().next().value;

  const hits = await describeHits(pdf, found, options.ocr, call);
  const unsearched = Object.entries(gaps)
    .filter(([, pages]) => pages.length > 0)
    .map(([reason, pages]) => ({ pages: formatPages(pages), reason: reason as UnsearchedReason }));
  const notices = [...documentNotices(summary, failures), ...recognized.notices()].map(wordNotice);
  return { hits, ...(nextCursor && { nextCursor }), unsearched, ...(notices.length > 0 && { notices }) };
}

/** Its cursor is the page and the offset at which the next hit starts. */
async function findPhrase(phrase: Phrase, { selected, limit, cursor, read }: Walk): Promise<Finding> {
  const [, firstPage = 1, offset] = /^p(\d+)c(\d+)$/.exec(cursor ?? "")?.map(Number) ?? [];
  const remaining = selected.flatMap(([first, last]): PageRange[] =>
    last < firstPage ? [] : [[Math.max(first, firstPage), last]],
  );
  if (cursor !== undefined && (offset === undefined || remaining[0]?.[0] !== firstPage)) throw foreignCursor(cursor);

  const found: Found[] = [];
  for await (const content of read(remaining, cursor ? firstPage : undefined)) {
    const { page } = content;
    const from = page === firstPage ? offset : undefined;
    // One hit more than was asked for tells whether there is a next result, and where it starts.
    const matches = await finishPaced(findMatches(phrase, searchableText(content), limit - found.length + 1, from));
    if (from !== undefined && matches[0]?.[0] !== from) throw foreignCursor(cursor);
    for (const match of matches) {
      if (found.length === limit) return { found, nextCursor: `p${page}c${match[0]}` };
      found.push(foundOn(content, match));
    }
  }
  return { found };
}

export const textToRank = (content: PageContent): PageText => ({
  page: content.page,
  label: content.reply.label,
  text: searchableText(content).text,
});

/** Its cursor is the number of pages that were given before. */
async function findBestPages(question: string, { selected, limit, cursor, read }: Walk): Promise<Finding> {
  const start = cursor === undefined ? 0 : Number(/^r(\d+)$/.exec(cursor)?.[1]);
  if (Number.isNaN(start)) throw foreignCursor(cursor);
  const ranker = new PageRanker(question);
  const pages = new Map<number, Found>();
  for await (const content of read(selected)) {
    pages.set(content.page, foundOn(content, [0, 0]));
    await ranker.add(textToRank(content));
  }
  const best = (await ranker.rank()).pages.filter(({ score, isNamed }) => score > 0 || isNamed);
  if (start > 0 && start >= best.length) throw foreignCursor(cursor);
  return {
    found: best
      .slice(start, start + limit)
      .map(({ page, bestLine }) => ({ ...(pages.get(page) as Found), ...(bestLine && { match: bestLine }) })),
    nextCursor: start + limit < best.length ? `r${start + limit}` : undefined,
  };
}

const foreignCursor = (cursor: unknown) =>
  new PdfError("page_range", `Invalid cursor: ${JSON.stringify(String(cursor).slice(0, 40))}`, {
    detail: "expected the nextCursor of a search of this PDF for this query",
  });
