import { type PageRange, parsePageRanges, takePages } from "../../engine/pages/ranges.js";
import type { PdfDocument } from "../../engine/types.js";
import {
  addImages,
  type Excerpt,
  includes,
  isPageFailure,
  omission,
  readText,
  unreadPages,
} from "../documents/excerpt.js";
import type { SourceOptions } from "../documents/sources.js";

/** `reading` holds only the batch's own pages and omissions; `rest` is left for later batches. */
export type Batch = { excerpt: Excerpt; rest: PageRange[]; failure?: unknown };

/** Takes as many of `pages` as fit the limits on pages, text and pixels. It always takes at least one. */
export async function nextBatch(
  document: PdfDocument,
  pages: PageRange[],
  withImages: boolean,
  { limits, signal }: SourceOptions,
): Promise<Batch> {
  try {
    const text = await readText(document, { ...limits, pages, signal });
    const excerpt = withImages ? await addImages(document, text, { ...limits, signal }) : text;
    const rest = unreadPages(excerpt);
    const isFinal = (page: number) => !includes(rest, page);
    const own = excerpt.pages.filter(({ page }) => isFinal(page));
    const omitted = excerpt.omitted.flatMap(({ pages: listed, reason }) =>
      reason === "max_pages" ? [] : omission(expand(listed, limits.maxPages).filter(isFinal), reason),
    );
    return { excerpt: { ...excerpt, pages: own, omitted }, rest };
  } catch (failure) {
    if (!isPageFailure(failure)) throw failure;
    const { pages: lost, rest } = takePages(pages, limits.maxPages);
    const excerpt = { pageCount: document.pageCount, pages: [], omitted: omission(lost, "page_error"), notices: [] };
    return { excerpt, rest, failure };
  }
}

const expand = (pages: string, most: number) => takePages(parsePageRanges(pages), most).pages;
