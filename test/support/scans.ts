import { createEngine } from "pdf-pincer";
import { pagesPdf, prose, type Raster, scanPage } from "./documents.js";
import { type PageSpec, PdfWriter, showLines } from "./pdf-writer.js";

/** A Letter page as a 200 dpi scanner would give it, so that its words are only pixels. */
export async function photograph(page: PageSpec | string): Promise<Raster> {
  await using engine = await createEngine({ workers: 1, fontDirs: [] });
  using document = await engine.open(pagesPdf(typeof page === "string" ? { content: page } : page));
  const { width, height, rgba } = document.page(1).render({ dpi: 200 });
  const grey = Buffer.alloc(width * height);
  for (let at = 0; at < grey.length; at++) grey[at] = rgba[4 * at + 1] as number;
  return { width, height, grey };
}

export function pdfOfScans(...rasters: Raster[]): Buffer {
  const writer = new PdfWriter();
  const pages = new Map([...new Set(rasters)].map((raster) => [raster, scanPage(writer, raster)]));
  for (const raster of rasters) writer.page(pages.get(raster) as PageSpec);
  return writer.finish();
}

/** A scan of each content stream. */
export const scanned = async (...contents: string[]) => pdfOfScans(...(await Promise.all(contents.map(photograph))));

/** Scanned pages that all say `prose(lineCount)`. */
export const scannedProse = async (pageCount = 1, lineCount = 5) =>
  pdfOfScans(...Array(pageCount).fill(await photograph(showLines(prose(lineCount)))));
