import { PdfError, PdfFormatError } from "../errors.js";
import { positiveCount, positiveNumber } from "../numbers.js";
import type { PageShapes } from "../pages/shapes.js";
import type { Call } from "../runtime/calls.js";
import { Job } from "../runtime/job.js";
import type { SharedPdf } from "../runtime/shared-pdf.js";
import type { ImageOptions, PdfImage } from "../types.js";
import { floorPixels, type PixelBudget, planImages } from "./pixel-budget.js";
import { checkPixels, pointsPerInch, requestedScale, type Size } from "./size.js";
import type { RenderReply, RenderTask } from "./task.js";

export type ImageSettings = PixelBudget & { forms: boolean; trimMargins: boolean; maxRenderPixels: number };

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

function toImageTask(page: number, size: Size, settings: ImageSettings): RenderTask {
  checkPixels(size, settings.maxRenderPixels);
  return {
    operation: "render",
    page,
    width: size.width,
    height: size.height,
    quarterTurns: 0,
    output: "png",
    transparent: false,
    forms: settings.forms,
    trimmedScale: settings.trimMargins ? settings.scale : 0,
    maxDimension: settings.maxDimension,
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

/** Renders as many of the pages as one pixel budget has room for. */
export async function renderImages(
  pdf: SharedPdf,
  shapes: PageShapes,
  pages: readonly number[],
  settings: ImageSettings,
  call: Call,
): Promise<RenderedImages> {
  const failures = new Map<number, PdfError>();
  const measured = [];
  let floorTotal = 0;
  for (const page of pages) {
    if (floorTotal > settings.maxPixels) break;
    const shape = await shapes.measure(page, call);
    if (shape instanceof PdfError) {
      failures.set(page, shape);
    } else {
      measured.push({ page, ...shape });
      floorTotal += floorPixels(shape, settings);
    }
  }

  const plan = planImages(measured, settings);
  const planned = measured.slice(0, plan.length);
  const tasks = planned.map(({ page }, index) => toImageTask(page, plan[index] as Size, settings));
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
  const overBudget = pages.filter((page) => !done.has(page) && !failures.has(page));
  return { rendered, failures, overBudget, shrunk: plan.some(({ shrunk }) => shrunk) };
}
