import { formatPages, type PageRange, parsePageRanges } from "../../engine/pages/ranges.js";
import type { Omission, PdfDocument } from "../../engine/types.js";
import {
  type Excerpt,
  type ExcerptPage,
  hasText,
  includes,
  isPageFailure,
  needsImage,
  omission,
  omittedFor,
  pageNumbers,
  selectPages,
} from "./excerpt.js";

export type TextRequest = {
  /** Default: all. */
  pages?: readonly PageRange[];
  maxPages: number;
  maxTextChars: number;
  signal?: AbortSignal;
};

/** A page, or the part of it in `region`: points from the top left of the page as shown. */
export type WantedImage = { page: number; region?: { x: number; y: number; width: number; height: number } };

export type ImageRequest = {
  maxPixels: number;
  /** How many documents share the request. Default 1. */
  documentCount?: number;
  /** Also render the pages that hold a figure. */
  figures?: boolean;
  /** Drawn in this order with what is left of the budget. One that does not fit is skipped, and is no omission. */
  extras?: readonly WantedImage[];
  /** Of any one image. */
  maxImageBytes?: number;
  signal?: AbortSignal;
};

const typed = (omitted: Omission[]) => omitted.flatMap(({ pages, reason }) => omission(parsePageRanges(pages), reason));

export async function readText(document: PdfDocument, options: TextRequest): Promise<Excerpt> {
  const { maxPages, maxTextChars, signal } = options;
  const range = formatPages(selectPages(document.pageCount, options.pages));
  const format = "markdown";
  const result = await document.extract({ mode: "text", inspect: true, format, range, maxPages, maxTextChars, signal });
  const { pageCount, notices = [] } = result;
  const omitted = typed(result.omitted);
  const overLimit = omittedFor({ pageCount, pages: [], omitted, notices }, "max_text_chars");
  const pages = result.pages.map(
    (page): ExcerptPage => (includes(overLimit, page.page) ? { ...page, cut: true } : page),
  );
  const absent = options.pages?.filter(([first]) => first > pageCount) ?? [];
  const absence = absent.length > 0 ? [`The document ends at page ${pageCount}, before ${formatPages(absent)}.`] : [];
  return { pageCount, pages, omitted, notices: [...notices, ...absence] };
}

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
      omitted: [...excerpt.omitted, ...typed(result.omitted)],
      notices: [...new Set([...excerpt.notices, ...(result.notices ?? [])])],
    };
  } catch (error) {
    if (!isPageFailure(error) || !excerpt.pages.some(hasText)) throw error;
    return { ...excerpt, omitted: [...excerpt.omitted, ...omission(pages, "page_error")] };
  }
}
