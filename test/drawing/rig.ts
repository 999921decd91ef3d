import { openPdf, type RenderOptions } from "pdf-pincer";
import type { Test } from "tap";
import { type PageSpec, PdfWriter } from "../support/pdf-writer.js";

/** In levels of 255. */
export const tolerance = 3;
export const [width, height] = [240, 300];
export const grey = "/ColorSpace /DeviceGray /BitsPerComponent 8";
export const colour = "/ColorSpace /DeviceRGB /BitsPerComponent 8";

/** Hard edges on a gradient, with no symmetry. */
export const samples = (bytesPerRow: number, rows = height) =>
  Buffer.from(
    Buffer.alloc(bytesPerRow * rows).map((_, at) => {
      const [x, y] = [at % bytesPerRow, Math.floor(at / bytesPerRow)];
      return (x * x + y * 3) % 37 < 9 && y < 200 ? (at % 3) * 40 : (x + y) / 5 + 40;
    }),
  );

export const imageEntries = (entries: string, columns = width, rows = height) =>
  `/Subtype /Image /Width ${columns} /Height ${rows} ${entries}`;

export type Sheet = (writer: PdfWriter) => PageSpec & { catalog?: string };

/** A page that is filled by the one image, over a red band. */
export const sheetOf =
  (image: (writer: PdfWriter) => string, before = "", resources = ""): Sheet =>
  (writer) => ({
    content: `1 0 0 rg 0 0 100 40 re f ${before} 100 0 0 130 0 0 cm /I Do`,
    resources: `/XObject << /I ${image(writer)} >> ${resources}`,
  });

async function render(sheet: Sheet, options: RenderOptions, unused: string) {
  const writer = new PdfWriter();
  const { catalog, ...spec } = sheet(writer);
  writer.page({ size: [100, 130], ...spec });
  writer.add(unused);
  using document = await openPdf(writer.finish({ catalog }));
  return document.page(1).render(options).rgba;
}

/** The largest difference from the same page in a file whose transfer function, though unused, leaves it to PDFium. */
export async function distance(sheet: Sheet, options: RenderOptions = {}): Promise<number> {
  const [ours, reference] = await Promise.all([render(sheet, options, "null"), render(sheet, options, "<</TR<<>>>>")]);
  return worstDifference(ours, reference);
}

export function worstDifference(some: Uint8Array, others: Uint8Array): number {
  let worst = 0;
  for (let at = 0; at < some.length; at++)
    worst = Math.max(worst, Math.abs((some[at] as number) - (others[at] as number)));
  return worst;
}

/** PDFium rounds down where the scan path rounds to the nearest level, so a difference shows which of them drew. */
export async function assertDrawn(t: Test, name: string, sheet: Sheet, dpis = [40, 96, 300]) {
  const distances = await Promise.all(dpis.map((dpi) => distance(sheet, { dpi })));
  const worst = Math.max(...distances);
  t.ok(worst > 0 && worst <= tolerance, name, { distances });
}

export async function assertLeft(t: Test, name: string, sheet: Sheet) {
  t.equal(await distance(sheet), 0, `${name} is left to PDFium`);
}
