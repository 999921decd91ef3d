import { type PageRange, takePages } from "../../engine/pages/ranges.js";
import { type Excerpt, includes, isPageFailure, omission, unreadPages } from "../documents/excerpt.js";
import type { DocumentSession } from "../documents/session.js";
import type { Sources } from "./sources.js";

/** `excerpt` holds only the batch's own pages and omissions; `rest` is left for later batches. */
export type Batch = { excerpt: Excerpt; rest: PageRange[]; failure?: unknown };

/** Takes as many of `pages` as fit the limits on pages, text and pixels. It always takes at least one. */
export async function nextBatch(
  sources: Sources,
  session: DocumentSession,
  pages: PageRange[],
  vision: boolean,
): Promise<Batch> {
  const { limits } = sources;
  try {
    const text = await session.readText({ ...limits, pages });
    const { excerpt } = await sources.complete({ session, excerpt: text }, vision);
    const rest = unreadPages(excerpt);
    const isFinal = (page: number) => !includes(rest, page);
    const own = excerpt.pages.filter(({ page }) => isFinal(page));
    const omitted = excerpt.omitted.flatMap(({ ranges, reason }) =>
      reason === "max_pages" ? [] : omission(takePages(ranges, limits.maxPages).pages.filter(isFinal), reason),
    );
    return { excerpt: { ...excerpt, pages: own, omitted }, rest };
  } catch (failure) {
    if (!isPageFailure(failure)) throw failure;
    const { pages: lost, rest } = takePages(pages, limits.maxPages);
    const excerpt = { pageCount: session.pageCount, pages: [], omitted: omission(lost, "page_error"), notices: [] };
    return { excerpt, rest, failure };
  }
}
