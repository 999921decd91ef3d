// What one request or reply holds of a document, and the ways to change that without reading the document again.
import { PdfError } from "../../engine/errors.js";
import type { Notice } from "../../engine/notices.js";
import { clipPageRanges, formatPages, mergePageRanges, type PageRange, toRanges } from "../../engine/pages/ranges.js";
import type { Box, ExtractedPage, OmissionReason, OutlineEntry } from "../../engine/types.js";

/** Why a page was picked from a PDF that does not fit. */
export type ChoiceReason = "first_page" | "named" | "relevant" | "neighbour" | "leading";

export type ExcerptImage = {
  page: number;
  bytes: Uint8Array;
  mimeType: "image/png" | "image/jpeg";
  width: number;
  height: number;
  /** What it shows of the page, as fractions of it. */
  shown: Box;
  /** More than blank margins was cropped. */
  isPart: boolean;
};

export type ExcerptPage = ExtractedPage & {
  image?: ExcerptImage;
  /** Its text alone is over the limit, and stops there. */
  cut?: true;
  chosen?: ChoiceReason;
};

export type OmittedPages = { ranges: PageRange[]; reason: OmissionReason };

/** Each selected page is in `pages`, `omitted` or both. */
export type Excerpt = {
  pageCount: number;
  pages: ExcerptPage[];
  omitted: OmittedPages[];
  notices: Notice[];
  /** The limit that its text was read under, which text from OCR keeps to as well. */
  maxTextChars?: number;
  /** The model gets the file itself, so no page was read. */
  whole?: true;
  /** The numbers of `pages`, from the one that bears most on the prompt. Absent: page order. */
  relevance?: number[];
  /** Of the pages that were not chosen. Only the model is shown it. */
  outline?: OutlineEntry[];
  /** Pages that the choice could not take into account. */
  unsearched?: PageRange[];
};

export const hasText = (page: ExtractedPage) => /\S/.test(page.text);

export const needsImage = (page: ExcerptPage) => !page.blank && (page.needsImage !== undefined || !hasText(page));

/** OCR gave the words of a page that is all picture, or all garbled. It gives no signature or drawing among other text. */
export const isReadByOcr = (page: ExcerptPage) =>
  page.ocr && (page.needsImage === "scan" || page.needsImage === "garbled");

export const needsRendering = (excerpt: Excerpt) => excerpt.pages.some(needsImage);

export const pageNumbers = ({ pages }: Excerpt, test: (page: ExcerptPage) => unknown) =>
  pages.filter(test).map(({ page }) => page);

export function byRelevance({ pages, relevance = [] }: Excerpt): ExcerptPage[] {
  const places = new Map(relevance.map((page, index) => [page, index]));
  const placeOf = ({ page }: ExcerptPage) => places.get(page) ?? places.size;
  return pages.toSorted((a, b) => placeOf(a) - placeOf(b));
}

export const includes = (ranges: readonly PageRange[], page: number) =>
  ranges.some(([first, last]) => first <= page && page <= last);

export function selectPages(pageCount: number, pages: readonly PageRange[] = [[1, pageCount]]): PageRange[] {
  const selected = clipPageRanges(mergePageRanges(pages), pageCount);
  if (selected.length > 0) return selected;
  if (pageCount === 0) throw new PdfError("format", "The PDF has no pages");
  const has = `the document has ${pageCount} ${pageCount === 1 ? "page" : "pages"}`;
  throw new PdfError("page_range", `No PDF pages matched requested range "${formatPages(pages)}": ${has}`);
}

export function omission(pages: readonly (number | PageRange)[], reason: OmissionReason): OmittedPages[] {
  return pages.length > 0 ? [{ ranges: toRanges(pages), reason }] : [];
}

export const omittedFor = ({ omitted }: Excerpt, ...reasons: OmissionReason[]) =>
  mergePageRanges(omitted.filter(({ reason }) => reasons.includes(reason)).flatMap(({ ranges }) => ranges));

/** `pages` are few, while a range may be of any length. */
export function rangesWithout(ranges: readonly PageRange[], pages: readonly number[]): PageRange[] {
  const sorted = pages.toSorted((a, b) => a - b);
  return ranges.flatMap(([first, last]) => {
    const inside = sorted.filter((page) => first <= page && page <= last);
    return [first - 1, ...inside]
      .map((before, index): PageRange => [before + 1, (inside[index] ?? last + 1) - 1])
      .filter(([from, to]) => from <= to);
  });
}

/** Drops every other page, which is then omitted for this reason alone. */
export function keepPages(excerpt: Excerpt, pages: readonly number[], reason: OmissionReason): Excerpt {
  const kept = new Set(pages);
  const dropped = pageNumbers(excerpt, ({ page }) => !kept.has(page));
  return {
    ...excerpt,
    pages: excerpt.pages.filter(({ page }) => kept.has(page)),
    omitted: [
      ...excerpt.omitted.flatMap((earlier) => omission(rangesWithout(earlier.ranges, dropped), earlier.reason)),
      ...omission(dropped, reason),
    ],
    relevance: excerpt.relevance?.filter((page) => kept.has(page)),
  };
}

/** The page with only a stretch of its text. */
export function slicePage({ text, hidden = [], ...page }: ExcerptPage, start: number, end: number): ExcerptPage {
  const within = (position: number) => Math.min(Math.max(position, start), end) - start;
  const clipped = hidden.map(([from, to]): [number, number] => [within(from), within(to)]);
  return { ...page, text: text.slice(start, end), hidden: clipped.filter(([from, to]) => from < to) };
}

/** For a model that takes no images. */
export function withoutImages(excerpt: Excerpt): Excerpt {
  return {
    ...excerpt,
    pages: excerpt.pages.map(({ image, ...page }) => page),
    omitted: [
      ...excerpt.omitted.filter(({ reason }) => reason !== "pixel_budget"),
      ...omission(
        pageNumbers(excerpt, (page) => needsImage(page) && !isReadByOcr(page)),
        "model_lacks_vision",
      ),
    ],
  };
}

/** Parts of one document, as one. */
export const mergeExcerpts = (excerpts: readonly Excerpt[]): Excerpt => ({
  pageCount: excerpts[0]?.pageCount ?? 0,
  pages: excerpts.flatMap(({ pages }) => pages).sort((a, b) => a.page - b.page),
  omitted: excerpts.flatMap(({ omitted }) => omitted),
  notices: excerpts.flatMap(({ notices }) => notices),
});

/** Omitted pages that a further request would deliver. Following them always makes progress. */
export function unreadPages(excerpt: Excerpt): PageRange[] {
  // If no page had its turn at the pixel budget, none would have it next time either.
  const budgetWasUsed = excerpt.pages.some((page) => page.image) || omittedFor(excerpt, "page_error").length > 0;
  const reasons: OmissionReason[] = ["max_pages", "max_text_chars", "context_window"];
  const ranges = omittedFor(excerpt, ...reasons, ...(budgetWasUsed ? ["pixel_budget" as const] : []));
  // A page that was cut would be cut at the same place again.
  return rangesWithout(
    ranges,
    pageNumbers(excerpt, (page) => page.cut),
  );
}

/** The pages are at fault, and not the load on the engine, so asking again would not help. */
export const isPageFailure = (error: unknown): error is PdfError =>
  error instanceof PdfError && !["overloaded", "destroyed"].includes(error.code);
