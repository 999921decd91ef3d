// Objects that are drawn through a window. A transparent page is drawn in one piece, and so is the reference.
import { openPdf, type RenderOptions } from "pdf-pincer";
import t from "tap";
import { type PageSpec, PdfWriter, showText } from "../support/pdf-writer.js";
import { worstDifference } from "./rig.js";

const holeAt = (x: number, y: number) => `0 0 m 612 0 l 612 792 l 0 792 l h ${x} ${y - 2} 4.3 5 re W* n`;

/** Links as a browser prints them: each underline is clipped by the page less a hole for each descender. */
const links = (underline = (y: number) => `72 ${y} 150 0.75 re f`) =>
  Array.from({ length: 12 }, (_, index) => {
    const y = 700 - index * 13.5;
    const text = showText("Paying agency", 72, y + 1.5);
    return `q ${holeAt(84, y)} ${holeAt(101.2, y)} 0 0 1 rg 0 0 1 RG ${underline(y)} Q ${text}`;
  }).join("\n");

// It makes the transparent page opaque, so that both are drawn on the same pixels.
const paper = "1 g -9 -9 700 900 re f 0 g\n";

async function open(spec: (writer: PdfWriter) => PageSpec) {
  const writer = new PdfWriter();
  const page = spec(writer);
  writer.page({ ...page, content: paper + page.content });
  return (await openPdf(writer.finish())).page(1);
}

const inForm =
  (content: string, entries = "", before = "") =>
  (writer: PdfWriter) => ({
    content: `${before} /X Do`,
    resources: `/XObject << /X ${writer.stream(content, `/Subtype /Form /BBox [0 0 612 792] ${entries}`)} >> /ExtGState << /S << /ca 0.5 >> >>`,
  });

const sheets: Record<string, (writer: PdfWriter) => PageSpec> = {
  links: () => ({ content: links() }),
  "under and over other objects": () => ({
    content: `0 1 0 rg 60 600 90 99 re f 0 g ${links()} 1 0 0 rg 120 560 50 120 re f`,
  }),
  "several fills under one clip": () => ({ content: links((y) => `72 ${y} 40 1 re f 300 ${y - 5} 40 1 re f`) }),
  "mitred strokes": () => ({ content: links((y) => `4 w 72 ${y} m 140 ${y + 4} l 72 ${y + 8} l S`) }),
  "on a cropped and turned page": () => ({ content: links(), entries: "/Rotate 90 /CropBox [30.3 20.7 590 770]" }),
  "in a form": inForm(links(), "/Matrix [0.9 0 0 0.9 20 30]"),
  "in a faint group": inForm(`0 1 0 rg 60 600 90 99 re f ${links()}`, "/Group << /S /Transparency >>", "/S gs"),
};

const views: RenderOptions[] = [
  { dpi: 96 },
  { dpi: 110, rotate: 90 },
  { dpi: 72, rotate: 180 },
  { dpi: 96, rotate: 270 },
  { dpi: 200, region: { x: 80, y: 85, width: 500, height: 400 } },
];

for (const [name, sheet] of Object.entries(sheets)) {
  t.test(`${name}: every pixel is within a level of PDFium's own`, async (t) => {
    const page = await open(sheet);
    for (const view of views) {
      const reference = page.render({ ...view, background: "transparent" }).rgba;
      // PDFium rounds a little differently on a bitmap with alpha.
      t.ok(worstDifference(page.render(view).rgba, reference) <= 1, JSON.stringify(view));
    }
  });
}

t.test("drawing in pieces leaves the page whole", async (t) => {
  const writer = new PdfWriter();
  writer.page({ content: links() });
  const bytes = writer.finish();
  using document = await openPdf(bytes);
  const text = document.page(1).text();
  const first = document.page(1).pngSync();
  t.equal(Buffer.compare(document.page(1).pngSync(), first), 0, "for a second render");
  t.equal(document.page(1).text(), text, "and for its text");
});
