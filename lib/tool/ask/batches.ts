import { eachPage, type PageRange, takePages } from "../../engine/pages/ranges.js";
import { type Excerpt, includes, isPageFailure, omission, unreadPages } from "../documents/excerpt.js";
import type { DocumentSession } from "../documents/session.js";
import type { Sources } from "./sources.js";

/** `excerpt` holds only the batch's own pages and omissions; `rest` is left for later batches. */
export type ExcerptBatch = { excerpt: Excerpt; rest: PageRange[]; failure?: unknown };

/** Takes as many of `pages` as fit the limits on pages, text and pixels. It always takes at least one. */
export async function nextBatch(
  sources: Sources,
  session: DocumentSession,
  pages: PageRange[],
  vision: boolean,
): Promise<ExcerptBatch> {
  const { limits } = sources;
  try {
    const text = await session.readText({ ...limits, pages, figureBlocks: true });
    const { excerpt } = await sources.complete({ session, excerpt: text }, vision);
    const rest = unreadPages(excerpt);
    return { excerpt: onlyPages(excerpt, (page) => !includes(rest, page)), rest };
  } catch (failure) {
    if (!isPageFailure(failure)) throw failure;
    const { pages: lost, rest } = takePages(pages, limits.maxPages);
    const excerpt = { pageCount: session.pageCount, pages: [], omitted: omission(lost, "page_error"), notices: [] };
    return { excerpt, rest, failure };
  }
}

/** Says nothing of the other pages, not even that they were left out. */
export function onlyPages(excerpt: Excerpt, isKept: (page: number) => boolean): Excerpt {
  const omitted = excerpt.omitted.flatMap(({ ranges, reason }) =>
    reason === "max_pages" ? [] : omission([...eachPage(ranges)].filter(isKept), reason),
  );
  return { ...excerpt, pages: excerpt.pages.filter(({ page }) => isKept(page)), omitted };
}
