import { pagesPdf, textPage } from "../support/documents.js";
import { PdfWriter, showText, unicode } from "../support/pdf-writer.js";

/** Colours in three corners, so that a flip, a turn or swapped channels all show. */
const corners = "1 0 0 rg 0 0 200 300 re f 0 0.6 0 rg 250 0 150 100 re f 0 0 1 rg 0 400 120 150 re f 0 g\n";

/** Letter, A4 with its fractions of a point, a turned page, a cropped one, and a blank one. */
export const shapesPdf = pagesPdf(
  { content: corners + textPage(1).content },
  { content: corners + showText("A4"), size: [595.276, 841.89] },
  { content: corners + showText("Turned"), entries: "/Rotate 90" },
  { content: corners + showText("Cropped", 72, 200), entries: "/CropBox [10 20 410 320] /Rotate -90" },
  {},
);

export function describedPdf(date: string) {
  const writer = new PdfWriter();
  writer.page(textPage(1));
  const names = `/Title ${unicode("Größe 表")} /Author (A. Clerk) /Subject () /Keywords (salt, timber) /Creator (c) /Producer (p)`;
  return writer.finish({ info: `${names} /CreationDate (${date}) /ModDate (D:2021)` });
}

/** A text field with a large black appearance. */
export function formPdf() {
  const writer = new PdfWriter();
  const look = writer.stream("0 g 0 0 400 300 re f", "/Subtype /Form /BBox [0 0 400 300]");
  const field = writer.add(
    `<< /Subtype /Widget /FT /Tx /T (name) /F 4 /Rect [100 100 500 400] /AP << /N ${look} >> >>`,
  );
  writer.page({ entries: `/Annots [${field}]` });
  return writer.finish({ catalog: `/AcroForm << /Fields [${field}] >>` });
}
