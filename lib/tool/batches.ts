import { type PageRange, parsePageRanges, takePages } from "../engine/page-ranges.js";
import type { PdfDocument } from "../engine/types.js";
import { addImages, includes, isPageFailure, omission, type Reading, readText, unreadPages } from "./reading.js";
import type { SourceOptions } from "./sources.js";

/** `reading` holds only the batch's own pages and omissions; `rest` is left for later batches. */
export type Batch = { reading: Reading; rest: PageRange[]; failure?: unknown };

/** Takes as many of `pages` as fit the limits on pages, text and pixels. It always takes at least one. */
export async function nextBatch(
  document: PdfDocument,
  pages: PageRange[],
  withImages: boolean,
  { limits, signal }: SourceOptions,
): Promise<Batch> {
  try {
    const text = await readText(document, { ...limits, pages, signal });
    const reading = withImages ? await addImages(document, text, { ...limits, signal }) : text;
    const rest = unreadPages(reading);
    const isFinal = (page: number) => !includes(rest, page);
    const own = reading.pages.filter(({ page }) => isFinal(page));
    const omitted = reading.omitted.flatMap(({ pages: listed, reason }) =>
      reason === "max_pages" ? [] : omission(expand(listed, limits.maxPages).filter(isFinal), reason),
    );
    return { reading: { ...reading, pages: own, omitted }, rest };
  } catch (failure) {
    if (!isPageFailure(failure)) throw failure;
    const { pages: lost, rest } = takePages(pages, limits.maxPages);
    const reading = { pageCount: document.pageCount, pages: [], omitted: omission(lost, "page_error"), notices: [] };
    return { reading, rest, failure };
  }
}

const expand = (pages: string, most: number) => takePages(parsePageRanges(pages), most).pages;
