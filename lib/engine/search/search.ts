import { PdfError, PdfFormatError } from "../errors.js";
import { documentNotices, wordNotice } from "../notices.js";
import { positiveCount } from "../numbers.js";
import { labelOf } from "../pages/content.js";
import { gapOf } from "../pages/judgement.js";
import { countPages, formatPages, type PageRange } from "../pages/ranges.js";
import { readPages } from "../pages/read-pages.js";
import { Selection } from "../pages/selection.js";
import type { Call } from "../runtime/calls.js";
import type { SharedPdf } from "../runtime/shared-pdf.js";
import type { SearchHit, SearchOptions, SearchResult, UnsearchedReason } from "../types.js";
import { boxesOf, searchableText, snippetOf } from "./hits.js";
import { type Match, Phrase } from "./phrase.js";

export const defaultHitLimit = 20;

/** Inspecting every page would add a sixth to the time, and a page with more text than this is no scan under a stamp. */
const reading = { inspectBelowChars: 600 };

/** Where a hit starts. */
type HitPosition = { page: number; offset: number };
type Found = { hit: SearchHit; match: Match };

export async function search(pdf: SharedPdf, query: string, options: SearchOptions, call: Call): Promise<SearchResult> {
  const summary = await pdf.open(call);
  const phrase = new Phrase(typeof query === "string" ? query : "");
  if (phrase.isEmpty) throw new PdfFormatError("The search query must be text, and not blank");
  const limit = positiveCount("limit", options.limit ?? defaultHitLimit);
  const resume = options.cursor ? parseCursor(options.cursor, summary.pageCount) : undefined;
  const { selected } = new Selection({ range: options.range }).within(summary.pageCount);
  const remaining = selected.flatMap(([first, last]): PageRange[] =>
    last < (resume?.page ?? 1) ? [] : [[Math.max(first, resume?.page ?? 1), last]],
  );
  if (resume && remaining[0]?.[0] !== resume.page) throw foreignCursor(options.cursor);

  const found: Found[] = [];
  const failures = new Map<number, PdfError>();
  const gaps: Record<UnsearchedReason, number[]> = { scan: [], garbled: [], blank: [], page_error: [] };
  let nextCursor: string | undefined;
  const selection = new Selection(resume ? { range: formatPages(remaining) } : { range: options.range });
  for await (const result of readPages(pdf, selection, { ...reading, onProgress: options.onProgress }, call)) {
    const { page } = result;
    const from = page === resume?.page ? resume.offset : undefined;
    const gap = "error" in result ? "page_error" : from === undefined && gapOf(result);
    if (gap) gaps[gap].push(page);
    if ("error" in result) {
      failures.set(page, result.error);
      continue;
    }
    const marked = searchableText(result);
    // One hit more than was asked for tells whether there is a next result, and where it starts.
    const matches = phrase.findIn(marked.text, limit - found.length + 1, from);
    if (from !== undefined && matches[0]?.[0] !== from) throw foreignCursor(options.cursor);
    for (const match of matches) {
      const hit = { page, ...labelOf(page, result.reply.label), snippet: snippetOf(marked, match), boxes: [] };
      if (found.length === limit) nextCursor = `p${page}c${match[0]}`;
      else found.push({ hit, match });
    }
    if (nextCursor) break;
  }
  if (failures.size > 0 && failures.size === countPages(selected)) throw failures.values().next().value;
  await addBoxes(pdf, found, call);

  const unsearched = Object.entries(gaps)
    .filter(([, pages]) => pages.length > 0)
    .map(([reason, pages]) => ({ pages: formatPages(pages), reason: reason as UnsearchedReason }));
  const notices = documentNotices(summary, failures).map(wordNotice);
  const hits = found.map(({ hit }) => hit);
  return { hits, ...(nextCursor && { nextCursor }), unsearched, ...(notices.length > 0 && { notices }) };
}

function parseCursor(cursor: string, pageCount: number): HitPosition {
  const [, page = 0, offset = 0] = /^p(\d+)c(\d+)$/.exec(String(cursor).trim())?.map(Number) ?? [];
  if (page < 1 || page > pageCount) throw foreignCursor(cursor);
  return { page, offset };
}

const foreignCursor = (cursor: unknown) =>
  new PdfError("page_range", `Invalid cursor: ${JSON.stringify(String(cursor).slice(0, 40))}`, {
    detail: "expected the nextCursor of a search of this PDF for this query",
  });

/** Only the pages with hits pay for the places of their words, by being read again. */
async function addBoxes(pdf: SharedPdf, found: readonly Found[], call: Call): Promise<void> {
  const selection = new Selection({ pages: [...new Set(found.map(({ hit }) => hit.page))] });
  let next = 0;
  for await (const result of readPages(pdf, selection, { ...reading, wordBoxes: true }, call)) {
    for (let one = found[next]; one?.hit.page === result.page; one = found[++next]) {
      if (!("error" in result)) one.hit.boxes = boxesOf(result, one.match);
    }
  }
}
