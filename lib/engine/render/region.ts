import { PdfError } from "../errors.js";
import type { Box } from "../types.js";
import type { Size } from "./size.js";
import type { Viewport } from "./task.js";

/** PDFium places things with single-precision numbers, which beyond this are off by part of a pixel. */
const maxPageSidePixels = 2 ** 20;

/** A page, turned, and the part of it to draw. In points. */
export type View = { page: Size; part: Box; quarterTurns: number };

const describe = ({ x, y, width, height }: Box) => `x ${x}, y ${y}, width ${width}, height ${height}`;

/** What lies outside the page is cut off, so that a box with some padding needs no care. */
function clipRegion(region: Box, page: Size): Box {
  const { x, y, width, height } = region ?? {};
  if (![x, y, width, height].every(Number.isFinite) || width <= 0 || height <= 0) {
    const detail = `got ${describe({ x, y, width, height })}`;
    throw new PdfError("format", "region must be { x, y, width, height } in points, with a size above 0", { detail });
  }
  const [left, top] = [Math.max(0, x), Math.max(0, y)];
  const clipped = {
    x: left,
    y: top,
    width: Math.min(width - (left - x), page.width - left),
    height: Math.min(height - (top - y), page.height - top),
  };
  if (clipped.width > 0 && clipped.height > 0) return clipped;
  const detail = `got ${describe(region)}, and the page is ${page.width} by ${page.height} points`;
  throw new PdfError("format", "region lies outside the page", { detail });
}

/** `region` is on the page as shown, before these further clockwise turns. */
export function viewOf(shape: Size, region: Box | undefined, quarterTurns: number): View {
  let page = { width: shape.width, height: shape.height };
  let part = region === undefined ? { x: 0, y: 0, ...page } : clipRegion(region, page);
  for (let turn = 0; turn < quarterTurns; turn++) {
    part = { x: page.height - part.y - part.height, y: part.x, width: part.height, height: part.width };
    page = { width: page.height, height: page.width };
  }
  return { page, part, quarterTurns };
}

/** The view's part, filling an image of this size. */
export function toViewport({ page, part }: View, { width, height }: Size): Viewport {
  const pageWidth = Math.max(width, Math.round((width * page.width) / part.width));
  const pageHeight = Math.max(height, Math.round((height * page.height) / part.height));
  if ((pageWidth > width || pageHeight > height) && Math.max(pageWidth, pageHeight) > maxPageSidePixels) {
    const detail = `the whole page would be ${pageWidth} by ${pageHeight} pixels; the limit is ${maxPageSidePixels} a side`;
    throw new PdfError("budget", "region is enlarged too much", { detail });
  }
  const left = Math.min(pageWidth - width, Math.max(0, Math.round((part.x / page.width) * pageWidth)));
  const top = Math.min(pageHeight - height, Math.max(0, Math.round((part.y / page.height) * pageHeight)));
  return { width, height, left, top, pageWidth, pageHeight };
}
