import { PdfBudgetError, PdfError } from "../errors.js";
import { positiveCount, positiveNumber } from "../numbers.js";
import type { RenderOptions } from "../types.js";
import { toViewport, viewOf } from "./region.js";
import type { RenderTask } from "./task.js";

export type Size = { width: number; height: number };

const defaultDpi = 96;
export const pointsPerInch = 72;
/** What a worker's shared memory holds, whatever `maxRenderPixels` says. */
export const maxWorkerPixels = 250_000_000;

const toPixels = (points: number, scale: number) => Math.max(1, Math.ceil(points * scale));

export const scaled = (page: Size, scale: number): Size => ({
  width: toPixels(page.width, scale),
  height: toPixels(page.height, scale),
});

export function requestedScale({ scale, dpi = defaultDpi }: { scale?: number; dpi?: number }): number {
  return scale === undefined ? positiveNumber("dpi", dpi) / pointsPerInch : positiveNumber("scale", scale);
}

export function checkPixels({ width, height }: Size, maxRenderPixels: number): void {
  const pixels = width * height;
  if (pixels <= maxRenderPixels) return;
  throw new PdfBudgetError("renderPixels", pixels, `Rendered page has ${pixels} pixels; limit is ${maxRenderPixels}`);
}

function renderSize(page: Size, options: RenderOptions): Size {
  const given = (["dpi", "scale", "width", "height"] as const).filter((key) => options[key] !== undefined);
  if (given.length > 1) {
    throw new PdfError(
      "size_conflict",
      `render() expects at most one of dpi, scale, width, height; got ${given.join(", ")}`,
    );
  }
  const [side] = given;
  if (side !== "width" && side !== "height") return scaled(page, requestedScale(options));
  const pixels = positiveCount(side, options[side] as number);
  return { ...scaled(page, pixels / page[side]), [side]: pixels };
}

/** The task for a page's `render()` and `png()`. */
export function toRenderTask(
  page: number,
  shape: Size,
  options: RenderOptions,
  output: RenderTask["output"],
): RenderTask {
  const turns = (options.rotate ?? 0) / 90;
  if (!Number.isInteger(turns)) throw new PdfError("format", `rotate must be 0, 90, 180 or 270; got ${options.rotate}`);
  const quarterTurns = ((turns % 4) + 4) % 4;
  const view = viewOf(shape, options.region, quarterTurns);
  return {
    operation: "render",
    page,
    ...toViewport(view, renderSize(view.part, options)),
    quarterTurns,
    output,
    transparent: options.background === "transparent",
    forms: options.forms === true,
    trimmedScale: 0,
    maxDimension: 0,
    maxBytes: 0,
  };
}
