import type { PdfPage, RenderOptions } from "pdf-pincer";
import { PNG } from "pngjs";

/**
 * How far a page's render is from PDFium's own, in levels of 255. A transparent background is never drawn by the scan
 * path, so that render, laid on white, is the reference.
 */
export function distanceFromPdfium(page: PdfPage, options: RenderOptions = {}) {
  const ours = PNG.sync.read(Buffer.from(page.pngSync(options))).data;
  const reference = page.render({ ...options, background: "transparent" }).rgba;
  let total = 0;
  let worst = 0;
  for (let at = 0; at < ours.length; at++) {
    const alpha = (reference[at | 3] ?? 0) / 255;
    const difference = Math.abs(
      (ours[at] ?? 0) - (at % 4 === 3 ? 255 : Math.round((reference[at] ?? 0) * alpha + 255 * (1 - alpha))),
    );
    total += difference;
    worst = Math.max(worst, difference);
  }
  return { mean: total / ours.length, worst };
}
