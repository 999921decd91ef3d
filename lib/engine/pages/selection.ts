import { PdfError, PdfPageRangeError } from "../errors.js";
import { positiveCount } from "../numbers.js";
import type { PageSelection } from "../types.js";
import {
  clipPageRanges,
  countPages,
  mergePageRanges,
  type PageRange,
  parsePageRanges,
  splitPageRanges,
} from "./ranges.js";

export const defaultMaxPages = 20;

const everyPage: PageRange = [1, 2 ** 31 - 1];

export function checkPageNumber(page: number, pageCount: number): void {
  if (!Number.isInteger(page) || page < 1 || page > pageCount) throw new PdfPageRangeError(page, pageCount);
}

/** The pages that a call asks for. They can be started on before the document's page count is known. */
export class Selection {
  /** In the order to read them. Some may prove not to exist. */
  readonly wanted: PageRange[];
  readonly #beyondLimit: PageRange[];

  constructor(
    private readonly options: PageSelection,
    defaultLimit = Number.POSITIVE_INFINITY,
    /** For a call that holds all its pages at once. */
    private readonly maxSelected = Number.POSITIVE_INFINITY,
  ) {
    const { pages, range, maxPages } = options;
    if (pages && range !== undefined) throw new PdfError("page_range", "Expected at most one of pages and range");
    const limit = maxPages === undefined ? (pages?.length ?? defaultLimit) : positiveCount("maxPages", maxPages);
    if (pages) {
      const listed = Array.from(pages, (page): PageRange => [page, page]);
      this.wanted = listed.slice(0, limit);
      const taken = new Set(pages.slice(0, limit));
      this.#beyondLimit = listed
        .slice(limit)
        .filter(([page]) => Number.isInteger(page) && page > 0 && !taken.has(page));
    } else {
      const ranges = range === undefined ? [everyPage] : mergePageRanges(parsePageRanges(range));
      [this.wanted, this.#beyondLimit] = splitPageRanges(ranges, limit);
    }
  }

  /** Whether `wanted` is safe to expand: a list may hold anything until `within` has checked it. */
  get isWellFormed(): boolean {
    return this.wanted.every(([first]) => Number.isSafeInteger(first) && first > 0);
  }

  within(pageCount: number): { selected: PageRange[]; beyondLimit: PageRange[] } {
    if (this.options.pages) for (const [page] of this.wanted) checkPageNumber(page, pageCount);
    else if (this.options.range !== undefined) checkPageNumber(this.wanted[0]?.[0] ?? 0, pageCount);
    const selected = clipPageRanges(this.wanted, pageCount);
    const count = countPages(selected);
    if (count > this.maxSelected) {
      throw new PdfError(
        "budget",
        `One call reads at most ${this.maxSelected} pages, and ${count} were selected; use stream()`,
      );
    }
    return { selected, beyondLimit: clipPageRanges(this.#beyondLimit, pageCount) };
  }
}
