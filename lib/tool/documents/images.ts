import { labelOf } from "../../engine/pages/content.js";
import {
  type ImageTarget,
  type RenderedImages,
  renderImages,
  toImageSettings,
} from "../../engine/render/page-images.js";
import { pixelsOf } from "../../engine/render/pixel-budget.js";
import { viewOf } from "../../engine/render/region.js";
import { only } from "../../engine/runtime/job.js";
import type { Box, PdfDocument } from "../../engine/types.js";
import type { Limits } from "../../models/limits.js";
import {
  byRelevance,
  type Excerpt,
  type ExcerptPage,
  hasText,
  isPageFailure,
  needsImage,
  omission,
} from "./excerpt.js";
import { internalsOf } from "./reading.js";

/** A page, or the part of it in `region`: points from the top left of the page as shown. */
export type WantedImage = { page: number; region?: Box };

export type ImageLimits = {
  maxPixels: number;
  /** Of any one image. */
  maxImageBytes?: number;
  /** Of all the images together. */
  maxTotalBytes?: number;
  /** How many documents share the request. Default 1. */
  documentCount?: number;
};

export type ImageRequest = ImageLimits & {
  /** Also render the pages that hold a figure. */
  figures?: boolean;
  /** Drawn in this order with what is left of the budget. One that does not fit is skipped, and is no omission. */
  extras?: readonly WantedImage[];
  /** False if the pages past the budget will be shown later, and so need no text from OCR. */
  ocr?: Limits["ocr"];
};

export type Sharpness = { dpi: number; maxDimension: number };

const minDpi = 80;
const pageDpi = 150;
/** Models shrink an image with a longer side, and few scans are finer. */
const zoomSharpness: Sharpness = { dpi: 600, maxDimension: 2000 };
/** Smaller images take more bytes for each pixel, so a second try aims this far below the proportion. */
const shrinkMargin = 0.85;

/** One image a page: those whose text does not stand for them, then those with figures, then the extras. */
export function targetsOf(excerpt: Excerpt, { figures, extras = [] }: ImageRequest): ImageTarget[] {
  const isRequired = (page: ExcerptPage) => needsImage(page) || (figures && page.figure);
  const required = byRelevance(excerpt).filter(isRequired);
  const free = new Set(excerpt.pages.filter((page) => !isRequired(page)).map(({ page }) => page));
  const optional = extras.filter(({ page }) => free.delete(page));
  return [...required.map(({ page }) => ({ page })), ...optional.map((extra) => ({ ...extra, optional: true }))];
}

/** Anthropic's limits on a side are the strictest: 8,000 pixels, and 2,000 in a request with over 20 images. */
export const pageSharpness = (imageCount: number): Sharpness => ({
  dpi: pageDpi,
  maxDimension: imageCount > 20 ? 2000 : 8000,
});

/** An image over its share of the bytes becomes a JPEG. If that is not enough, all are drawn again with fewer pixels. */
function draw(document: PdfDocument, targets: ImageTarget[], request: ImageLimits & Sharpness, signal?: AbortSignal) {
  const { dpi, maxDimension, maxImageBytes = Infinity, maxTotalBytes = Infinity } = request;
  const maxBytesFor = (share: number) => Math.max(1, Math.min(maxImageBytes, maxTotalBytes * share));
  return internalsOf(document).run("render", { signal }, async ({ pdf, shapes, maxRenderPixels }, call) => {
    const options = { dpi, minDpi, trimMargins: true, maxDimension, maxPixels: request.maxPixels };
    const settings = { ...toImageSettings(options, maxRenderPixels), maxBytesFor };
    for (;;) {
      const images = await renderImages(pdf, shapes, targets, settings, call);
      const replies = images.rendered.map(({ reply }) => reply);
      const sizes = replies.map(({ data }) => data.length);
      const total = sizes.reduce((sum, size) => sum + size, 0);
      const fitting = Math.min(maxTotalBytes / total, maxImageBytes / Math.max(...sizes));
      if (replies.length === 0 || fitting >= 1) return images;
      settings.maxPixels = replies.reduce((sum, reply) => sum + pixelsOf(reply), 0) * fitting * shrinkMargin;
    }
  });
}

/** A page that cannot be drawn is reported, and thrown only if the excerpt would hold nothing at all. */
export async function addImages(
  document: PdfDocument,
  excerpt: Excerpt,
  targets: ImageTarget[],
  request: ImageLimits & Sharpness,
  signal?: AbortSignal,
): Promise<Excerpt> {
  if (targets.length === 0) return excerpt;
  const required = targets.filter(({ optional }) => !optional).map(({ page }) => page);
  try {
    const images = await draw(document, targets, request, signal);
    if (images.failures.size === targets.length) throw images.failures.values().next().value;
    return withImages(excerpt, images, targets);
  } catch (error) {
    if (!isPageFailure(error) || !excerpt.pages.some(hasText)) throw error;
    const notices = [...excerpt.notices, { kind: "failed_pages" as const, errors: [error] }];
    return { ...excerpt, notices, omitted: [...excerpt.omitted, ...omission(required, "page_error")] };
  }
}

function withImages(
  excerpt: Excerpt,
  { rendered, failures, overBudget }: RenderedImages,
  targets: ImageTarget[],
): Excerpt {
  const replies = new Map(rendered.map(({ page, reply }) => [page, reply]));
  const cropped = new Set(targets.filter(({ region }) => region).map(({ page }) => page));
  const pages = excerpt.pages.map((page): ExcerptPage => {
    const reply = replies.get(page.page);
    if (!reply) return page;
    const { width, height, shown, data: bytes, jpeg, missingGlyphs } = reply;
    const mimeType = jpeg ? "image/jpeg" : "image/png";
    return {
      ...page,
      missingGlyphs,
      image: { page: page.page, bytes, mimeType, width, height, shown, isPart: cropped.has(page.page) },
    };
  });
  const failed = targets.filter(({ page, optional }) => !optional && failures.has(page)).map(({ page }) => page);
  const notices: Excerpt["notices"] =
    failures.size > 0 ? [{ kind: "failed_pages", errors: [...failures.values()] }] : [];
  return {
    ...excerpt,
    pages,
    omitted: [...excerpt.omitted, ...omission(failed, "page_error"), ...omission(overBudget, "pixel_budget")],
    notices: [...excerpt.notices, ...notices],
  };
}

/** `fractions` are of the page as a model is shown it: after `quarterTurns`. */
export async function zoom(
  document: PdfDocument,
  { page, fractions, quarterTurns = 0 }: { page: number; fractions: Box; quarterTurns?: number },
  limits: ImageLimits,
  signal?: AbortSignal,
): Promise<Excerpt> {
  const shape = await internalsOf(document).run("measure", { signal }, ({ shapes }, call) =>
    shapes.measure(page, call),
  );
  const { width, height, label } = only([shape]);
  const { part } = viewOf({ width: 1, height: 1 }, fractions, (4 - quarterTurns) % 4);
  const region = { x: part.x * width, y: part.y * height, width: part.width * width, height: part.height * height };
  const pages = [{ page, ...labelOf(page, label), text: "" }];
  const excerpt = { pageCount: document.pageCount, pages, omitted: [], notices: [] };
  return addImages(document, excerpt, [{ page, region, quarterTurns }], { ...limits, ...zoomSharpness }, signal);
}
