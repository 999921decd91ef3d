import { PdfError } from "../../engine/errors.js";
import {
  clipPageRanges,
  formatPages,
  mergePageRanges,
  type PageRange,
  parsePageRanges,
} from "../../engine/pages/ranges.js";
import type { ExtractedPage, Omission, OmissionReason, PdfDocument, PdfImage, TextFormat } from "../../engine/types.js";
import type { DocumentReport } from "../types.js";

const format: TextFormat = "markdown";

export type ExcerptPage = ExtractedPage & {
  image?: PdfImage;
  /** Its text alone is over the limit, and stops there. */
  cut?: true;
};

/** What one request holds of a document. Each selected page is in `pages`, `omitted` or both. */
export type Excerpt = {
  pageCount: number;
  pages: ExcerptPage[];
  omitted: Omission[];
  /** Sentences about the file as a whole. */
  notices: string[];
};

export type TextRequest = {
  /** Default: all. */
  pages?: readonly PageRange[];
  maxPages: number;
  maxTextChars: number;
  signal?: AbortSignal;
};

export type ImageRequest = {
  maxPixels: number;
  /** How many documents share the request. Default 1. */
  documentCount?: number;
  /** Also render the pages that hold a figure. */
  figures?: boolean;
  signal?: AbortSignal;
};

export const hasText = (page: ExtractedPage) => /\S/.test(page.text);

const needsImage = (page: ExcerptPage) => !page.blank && (page.needsImage !== undefined || !hasText(page));

export function selectPages(pageCount: number, pages: readonly PageRange[] = [[1, pageCount]]): PageRange[] {
  const selected = clipPageRanges(mergePageRanges(pages), pageCount);
  if (selected.length > 0) return selected;
  if (pageCount === 0) throw new PdfError("format", "The PDF has no pages");
  const has = `the document has ${pageCount} ${pageCount === 1 ? "page" : "pages"}`;
  throw new PdfError("page_range", `No PDF pages matched requested range "${formatPages(pages)}": ${has}`);
}

/** The first step: the selected pages' text. `addImages` or `withoutImages` completes it. */
export async function readText(document: PdfDocument, options: TextRequest): Promise<Excerpt> {
  const { maxPages, maxTextChars, signal } = options;
  const range = formatPages(selectPages(document.pageCount, options.pages));
  const result = await document.extract({ mode: "text", inspect: true, format, range, maxPages, maxTextChars, signal });
  const { pageCount, omitted, notices = [] } = result;
  const overLimit = rangesOf(omitted, "max_text_chars");
  const pages = result.pages.map(
    (page): ExcerptPage => (includes(overLimit, page.page) ? { ...page, cut: true } : page),
  );
  const absent = options.pages?.filter(([first]) => first > pageCount) ?? [];
  const absence = absent.length > 0 ? [`The document ends at page ${pageCount}, before ${formatPages(absent)}.`] : [];
  return { pageCount, pages, omitted, notices: [...notices, ...absence] };
}

/** Renders the pages whose text does not stand for them. A page that cannot be rendered is reported, not thrown. */
export async function addImages(document: PdfDocument, excerpt: Excerpt, options: ImageRequest): Promise<Excerpt> {
  const { maxPixels, documentCount = 1, figures, signal } = options;
  const pages = pageNumbers(excerpt, (page) => needsImage(page) || (figures && page.figure));
  if (pages.length === 0) return excerpt;
  // Anthropic's limits on a side are the strictest: 8,000 pixels, and 2,000 in a request with over 20 images.
  const maxDimension = pages.length * documentCount > 20 ? 2000 : 8000;
  const image = { dpi: 150, minDpi: 80, trimMargins: true, maxPixels, maxDimension };
  try {
    const result = await document.extract({ mode: "images", pages, image, signal });
    const withImage = (page: ExcerptPage): ExcerptPage => ({
      ...page,
      image: result.images.find((rendered) => rendered.page === page.page),
      missingGlyphs: result.pages.find((rendered) => rendered.page === page.page)?.missingGlyphs,
    });
    return {
      ...excerpt,
      pages: excerpt.pages.map(withImage),
      omitted: [...excerpt.omitted, ...result.omitted],
      notices: [...new Set([...excerpt.notices, ...(result.notices ?? [])])],
    };
  } catch (error) {
    if (!isPageFailure(error) || !excerpt.pages.some(hasText)) throw error;
    return { ...excerpt, omitted: [...excerpt.omitted, ...omission(pages, "page_error")] };
  }
}

/** For a model that takes no images. */
export function withoutImages(excerpt: Excerpt): Excerpt {
  return {
    ...excerpt,
    pages: excerpt.pages.map(({ image, ...page }) => page),
    omitted: [
      ...excerpt.omitted.filter(({ reason }) => reason !== "pixel_budget"),
      ...omission(pageNumbers(excerpt, needsImage), "model_lacks_vision"),
    ],
  };
}

/** The pages are at fault, and not the load on the engine, so asking again would not help. */
export const isPageFailure = (error: unknown) =>
  error instanceof PdfError && !["overloaded", "destroyed"].includes(error.code);

export const needsRendering = (excerpt: Excerpt) => excerpt.pages.some(needsImage);

export const pageNumbers = ({ pages }: Excerpt, test: (page: ExcerptPage) => unknown) =>
  pages.filter(test).map(({ page }) => page);

export const omission = (pages: readonly (number | PageRange)[], reason: OmissionReason): Omission[] =>
  pages.length > 0 ? [{ pages: formatPages(pages), reason }] : [];

const rangesOf = (omitted: readonly Omission[], ...reasons: OmissionReason[]) =>
  mergePageRanges(
    omitted.filter(({ reason }) => reasons.includes(reason)).flatMap(({ pages }) => parsePageRanges(pages)),
  );

export const includes = (ranges: readonly PageRange[], page: number) =>
  ranges.some(([first, last]) => first <= page && page <= last);

/** Omitted pages that a further request would deliver. Following them always makes progress. */
export function unreadPages(excerpt: Excerpt): PageRange[] {
  // If no page had its turn at the pixel budget, none would have it next time either.
  const budgetWasUsed = excerpt.pages.some((page) => page.image) || rangesOf(excerpt.omitted, "page_error").length > 0;
  const ranges = rangesOf(
    excerpt.omitted,
    "max_pages",
    "max_text_chars",
    ...(budgetWasUsed ? ["pixel_budget" as const] : []),
  );
  // A page that was cut would be cut at the same place again.
  const cut = excerpt.pages.find((page) => page.cut)?.page;
  return ranges.map(([first, last]): PageRange => [first === cut ? first + 1 : first, last]).filter(([a, b]) => a <= b);
}

export function reportOf(pdf: string, excerpt: Excerpt): DocumentReport {
  const unread = unreadPages(excerpt);
  const reasons = new Set(excerpt.omitted.map(({ reason }) => reason));
  return {
    pdf,
    pageCount: excerpt.pageCount,
    textPages: pageNumbers(excerpt, hasText),
    imagePages: pageNumbers(excerpt, (page) => page.image),
    blankPages: pageNumbers(excerpt, (page) => page.blank),
    figurePages: pageNumbers(excerpt, (page) => page.figure && !page.image),
    hiddenTextPages: pageNumbers(excerpt, (page) => page.hidden?.length),
    omitted: [...reasons].flatMap((reason) => omission(rangesOf(excerpt.omitted, reason), reason)),
    ...(unread.length > 0 && { nextPages: formatPages(unread) }),
  };
}
