import { PdfError, PdfFormatError } from "../errors.js";
import { positiveCount, positiveNumber } from "../numbers.js";
import type { PageShapes } from "../pages/shapes.js";
import type { Call } from "../runtime/calls.js";
import { Job } from "../runtime/job.js";
import type { SharedPdf } from "../runtime/shared-pdf.js";
import type { Box, ImageOptions, PdfImage } from "../types.js";
import { floorPixels, type PixelBudget, pixelsOf, planImages } from "./pixel-budget.js";
import { toViewport, type View, viewOf } from "./region.js";
import { checkPixels, pointsPerInch, requestedScale, type Size } from "./size.js";
import type { RenderReply, RenderTask } from "./task.js";

export type ImageSettings = PixelBudget & {
  forms: boolean;
  trimMargins: boolean;
  maxRenderPixels: number;
  /** The bytes that an image should keep within, given its share of all the pixels. With this it may be a JPEG. */
  maxBytesFor?: (share: number) => number;
};

export type ImageTarget = {
  page: number;
  /** On the page as shown, before any turn. */
  region?: Box;
  /** Clockwise. */
  quarterTurns?: number;
  /** If it does not fit it is passed over, and a smaller one after it may still be drawn. */
  optional?: boolean;
};

type Measured = { page: number; label: string; view: View; isWhole: boolean };

export function toImageSettings(options: ImageOptions, maxRenderPixels: number): ImageSettings {
  if (options.format !== undefined && options.format !== "png") {
    throw new PdfFormatError(`Unsupported image format: ${String(options.format)}`);
  }
  if (options.dpi !== undefined && options.scale !== undefined) {
    throw new PdfFormatError("image sizing expects at most one of dpi or scale");
  }
  return {
    scale: requestedScale(options),
    minScale: positiveNumber("minDpi", options.minDpi ?? 80) / pointsPerInch,
    maxPixels: positiveCount("maxPixels", options.maxPixels ?? 4_000_000),
    maxDimension: Math.min(maxRenderPixels, positiveCount("maxDimension", options.maxDimension ?? 10_000)),
    forms: options.forms ?? true,
    trimMargins: options.trimMargins ?? false,
    maxRenderPixels,
  };
}

function toImageTask(
  { page, view, isWhole }: Measured,
  size: Size,
  share: number,
  settings: ImageSettings,
): RenderTask {
  checkPixels(size, settings.maxRenderPixels);
  return {
    operation: "render",
    page,
    ...toViewport(view, size),
    quarterTurns: view.quarterTurns,
    output: "png",
    transparent: false,
    forms: settings.forms,
    trimmedScale: settings.trimMargins && isWhole ? settings.scale : 0,
    maxDimension: settings.maxDimension,
    maxBytes: Math.min(2 ** 31, Math.ceil(settings.maxBytesFor?.(share) ?? 0)),
  };
}

export const toImage = (page: number, { width, height, data }: RenderReply): PdfImage => ({
  page,
  width,
  height,
  bytes: data,
  mimeType: "image/png",
});

export type RenderedImages = {
  rendered: { page: number; label: string; reply: RenderReply }[];
  failures: Map<number, PdfError>;
  overBudget: number[];
  shrunk: boolean;
};

/** The targets, in order, that the budget has room for at their smallest legible size. */
async function measureFitting(shapes: PageShapes, targets: readonly ImageTarget[], budget: PixelBudget, call: Call) {
  const failures = new Map<number, PdfError>();
  const planned: Measured[] = [];
  let room = budget.maxPixels;
  let isFull = false;
  for (const { page, region, quarterTurns = 0, optional } of targets) {
    if (isFull && !optional) continue;
    const shape = await shapes.measure(page, call);
    if (shape instanceof PdfError) {
      failures.set(page, shape);
      continue;
    }
    const view = viewOf(shape, region, quarterTurns);
    const floor = floorPixels(view.part, budget);
    if (floor > room) {
      isFull ||= !optional;
      continue;
    }
    room -= floor;
    planned.push({ page, label: shape.label, view, isWhole: !region });
  }
  return { planned, failures };
}

/** Renders as many of the pages as one pixel budget has room for. */
export async function renderImages(
  pdf: SharedPdf,
  shapes: PageShapes,
  pages: readonly (number | ImageTarget)[],
  settings: ImageSettings,
  call: Call,
): Promise<RenderedImages> {
  const targets = pages.map((page): ImageTarget => (typeof page === "number" ? { page } : page));
  const { planned, failures } = await measureFitting(shapes, targets, settings, call);
  const plan = planImages(
    planned.map(({ view }) => view.part),
    settings,
  );
  const allPixels = plan.reduce((sum, size) => sum + pixelsOf(size), 0);
  const tasks = plan.map((size, index) =>
    toImageTask(planned[index] as Measured, size, pixelsOf(size) / allPixels, settings),
  );
  // Largest first, so that the last page to finish is a short one.
  const order = tasks.toSorted((a, b) => b.width * b.height - a.width * a.height);
  const results = order.length > 0 ? await new Job(pdf, order, call).results() : [];
  const replies = new Map(order.map((task, index) => [task, results[index]]));
  const rendered = planned.flatMap(({ page, label }, index) => {
    const reply = replies.get(tasks[index] as RenderTask) as RenderReply | PdfError;
    if (!(reply instanceof PdfError)) return { page, label, reply };
    failures.set(page, reply);
    return [];
  });
  const done = new Set(planned.map(({ page }) => page));
  const overBudget = targets.flatMap(({ page, optional }) =>
    optional || done.has(page) || failures.has(page) ? [] : page,
  );
  return { rendered, failures, overBudget, shrunk: plan.some(({ shrunk }) => shrunk) };
}
