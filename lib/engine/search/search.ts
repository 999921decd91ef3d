import { PdfError, PdfFormatError } from "../errors.js";
import { documentNotices } from "../notices.js";
import { positiveCount } from "../numbers.js";
import { labelOf, type ReadPage } from "../pages/batches.js";
import { isGarbled } from "../pages/garbled-text.js";
import { formatPages, mergePageRanges, namePages } from "../pages/ranges.js";
import { readPages } from "../pages/read-pages.js";
import type { Call } from "../runtime/calls.js";
import type { Summary } from "../runtime/replies.js";
import type { SharedPdf } from "../runtime/shared-pdf.js";
import { oneLine } from "../text/markers.js";
import type { SearchHit, SearchOptions, SearchResult, UnsearchedReason } from "../types.js";
import { type Match, Phrase } from "./phrase.js";

export const defaultHitLimit = 20;

const contextChars = 80;
const longestQuotedMatch = 200;
/** A page with more text than this is no scan under a stamp. */
const mostStampChars = 600;
/** Of the page's area. Above this, the drawing on a page with little text may be its words, turned into outlines. */
const leastOutlinedShare = 0.3;

const plainReading = { format: "text", inspect: false, minTextChars: 0 } as const;
const closeReading = { format: "text", inspect: true, minTextChars: 200 } as const;

/** Where a hit starts. */
type HitPosition = { page: number; offset: number };

export async function search(
  pdf: SharedPdf,
  summary: Summary,
  query: string,
  options: SearchOptions,
  call: Call,
): Promise<SearchResult> {
  const { pageCount } = summary;
  const phrase = new Phrase(typeof query === "string" ? query : "");
  if (phrase.isEmpty) throw new PdfFormatError("The search query must be text, and not blank");
  const limit = positiveCount("limit", options.limit ?? defaultHitLimit);
  const resume = options.cursor ? parseCursor(options.cursor, pageCount) : undefined;

  const hits: SearchHit[] = [];
  const failures = new Map<number, PdfError>();
  const doubtful: number[] = [];
  let nextCursor: string | undefined;
  for await (const read of readPages(pdf, [[resume?.page ?? 1, pageCount]], plainReading, call, options.onProgress)) {
    if ("error" in read) {
      failures.set(read.page, read.error);
      continue;
    }
    const { page, text } = read.extracted;
    const from = page === resume?.page ? resume.offset : undefined;
    // One hit more than was asked for tells whether there is a next result, and where it starts.
    const matches = phrase.findIn(text, limit - hits.length + 1, from);
    if (from !== undefined && matches[0]?.[0] !== from) throw foreignCursor(options.cursor);
    if (from === undefined && (text.length < mostStampChars || isGarbled(text))) doubtful.push(page);
    for (const match of matches) {
      if (hits.length === limit) nextCursor = `p${page}c${match[0]}`;
      else hits.push({ page, ...labelOf(page, read.reply.label), snippet: snippetOf(text, match) });
    }
    if (nextCursor) break;
  }
  if (pageCount > 0 && failures.size === pageCount) throw failures.get(1);

  const unsearched = await describeGaps(pdf, doubtful, [...failures.keys()], call);
  const notices = documentNotices(summary, failures);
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

/** The match and what surrounds it on one line, cut between words where there are any. */
function snippetOf(text: string, [start, end]: Match): string {
  const middleEnd = Math.min(end, start + longestQuotedMatch);
  const before = text.slice(Math.max(0, start - contextChars), start);
  const after = text.slice(middleEnd, middleEnd + contextChars);
  return oneLine(
    [
      start > contextChars ? `…${before.replace(/^\S{0,20}\s+|^\p{Cs}/u, "")}` : before,
      text.slice(start, middleEnd),
      middleEnd + contextChars < text.length ? `${after.replace(/\s+\S{0,20}$|\p{Cs}$/u, "")}…` : after,
    ].join(""),
  );
}

/** Inspecting every page would add a sixth to the time, so only those whose text leaves a doubt are read again. */
async function describeGaps(pdf: SharedPdf, doubtful: number[], failed: number[], call: Call) {
  const pagesBy: Record<UnsearchedReason, number[]> = { scan: [], garbled: [], blank: [], page_error: failed };
  const ranges = mergePageRanges(doubtful.map((page) => [page, page]));
  for await (const read of readPages(pdf, ranges, closeReading, call)) {
    const reason = gapOf(read);
    if (reason) pagesBy[reason].push(read.page);
  }
  return Object.entries(pagesBy)
    .filter(([, pages]) => pages.length > 0)
    .map(([reason, pages]) => ({ pages: formatPages(pages), reason: reason as UnsearchedReason }));
}

function gapOf(read: ReadPage): UnsearchedReason | undefined {
  if ("error" in read) return "page_error";
  const { blank, needsImage, text } = read.extracted;
  if (blank) return "blank";
  if (needsImage !== "little_text") return needsImage;
  const isPicture = !/\p{L}/u.test(text) || (read.reply.measures?.graphicShare ?? 0) >= leastOutlinedShare;
  return isPicture ? "scan" : undefined;
}

const gapNames: Record<UnsearchedReason, string> = {
  scan: "scanned or drawn",
  garbled: "the text is garbled",
  blank: "blank",
  page_error: "reading failed",
};

export const describeUnsearched = ({ pages, reason }: SearchResult["unsearched"][number]) =>
  `No text to search on ${namePages(pages)} (${gapNames[reason]}).`;
