import { shortened } from "../../shortened.js";
import { PdfError } from "../errors.js";

/** Inclusive, from 1. Ranges stay unexpanded so that `1-999999999` costs nothing. */
export type PageRange = readonly [first: number, last: number];

const quoted = (text: string) => `"${shortened(text, 40)}"`;

const separator = /[,;、،]/;
const item = /^(\d+)(?:\s*[\p{Pd}−~]\s*(\d+))?$/u;

/** Reads `1,3,7-9` as people and models type it, in the order given. */
export function parsePageRanges(text: string): PageRange[] {
  const items = text
    .normalize("NFKC")
    .split(separator)
    .map((part) => part.trim())
    .filter(Boolean);
  if (items.length === 0) throw new PdfError("page_range", `No PDF pages matched requested range ${quoted(text)}`);
  return items.map(parseItem);
}

function parseItem(text: string): PageRange {
  const [, from, to] = item.exec(text) ?? [];
  const first = Number(from);
  const last = Number(to ?? from);
  if (first >= 1 && last >= first && Number.isSafeInteger(last)) return [first, last];
  throw new PdfError("page_range", `Invalid page ${to === undefined ? "number" : "range"}: ${quoted(text)}`, {
    detail: "pages count from 1, as in 1-5 or 1,3,7-9",
  });
}

/** Sorts ranges and joins those that touch. */
export function mergePageRanges(ranges: readonly PageRange[]): PageRange[] {
  const merged: [number, number][] = [];
  for (const [first, last] of ranges.toSorted((a, b) => a[0] - b[0])) {
    const previous = merged.at(-1);
    if (previous && first <= previous[1] + 1) previous[1] = Math.max(previous[1], last);
    else merged.push([first, last]);
  }
  return merged;
}

/** The ranges of the first `count` pages, and those that remain. */
export function splitPageRanges(ranges: readonly PageRange[], count: number): [PageRange[], PageRange[]] {
  const head: PageRange[] = [];
  let left = count;
  for (const [index, [first, last]] of ranges.entries()) {
    if (last - first >= left) {
      if (left > 0) head.push([first, first + left - 1]);
      return [head, [[first + left, last], ...ranges.slice(index + 1)]];
    }
    head.push([first, last]);
    left -= last - first + 1;
  }
  return [head, []];
}

/** The first `count` pages of the ranges, and the ranges that remain. */
export function takePages(ranges: readonly PageRange[], count: number): { pages: number[]; rest: PageRange[] } {
  const [head, rest] = splitPageRanges(ranges, count);
  return { pages: Array.from(eachPage(head)), rest };
}

export function* eachPage(ranges: readonly PageRange[]): Generator<number, void, undefined> {
  for (const [first, last] of ranges) for (let page = first; page <= last; page++) yield page;
}

export const countPages = (ranges: readonly PageRange[]) =>
  ranges.reduce((sum, [first, last]) => sum + last - first + 1, 0);

export function clipPageRanges(ranges: readonly PageRange[], pageCount: number): PageRange[] {
  return ranges.filter(([first]) => first <= pageCount).map(([first, last]) => [first, Math.min(last, pageCount)]);
}

export const toRanges = (pages: readonly (number | PageRange)[]) =>
  mergePageRanges(pages.map((page) => (typeof page === "number" ? [page, page] : page)));

/** Writes pages and ranges in the shortest form that `parsePageRanges` reads back. */
export function formatPages(pages: readonly (number | PageRange)[]): string {
  return toRanges(pages)
    .map(([first, last]) => (first === last ? `${first}` : `${first}-${last}`))
    .join(",");
}

/** "page 3" or "pages 3-5", from what `formatPages` wrote. */
export const namePages = (pages: string) => `${/\D/.test(pages) ? "pages" : "page"} ${pages}`;
