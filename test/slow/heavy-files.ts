// Small, valid files that a worker reads quickly, and that give the host's own code as much to do as they can.
import { textPage } from "../support/documents.js";
import { extremePdf, longNamesPdf, wordy } from "../support/extreme.js";
import { PdfWriter, showText, unicode } from "../support/pdf-writer.js";
import { pdfOfScans } from "../support/scans.js";

const times = <T>(count: number, make: (index: number) => T) =>
  Array.from({ length: count }, (_, index) => make(index));

function xfaForm(data: string): Buffer {
  const writer = new PdfWriter();
  writer.page(textPage(1));
  const packet = writer.stream(`<xfa:datasets xmlns:xfa="x"><xfa:data>${data}</xfa:data></xfa:datasets>`);
  return writer.finish({ catalog: `/AcroForm << /Fields [] /XFA ${packet} >>` });
}

function bookmarks(count: number, title: string): Buffer {
  const writer = new PdfWriter();
  const page = writer.page(textPage(1));
  const shared = writer.add(unicode(title));
  let next = "null";
  for (let left = count; left > 0; left--)
    next = writer.add(`<< /Title ${shared} /Dest [${page} /Fit] /Next ${next} >>`);
  return writer.finish({ catalog: `/Outlines << /First ${next} >>` });
}

function comments(pageCount: number, count: number, text: string): Buffer {
  const writer = new PdfWriter();
  const shared = writer.add(unicode(text));
  const list = times(count, () => writer.add(`<< /Subtype /Text /Rect [0 0 20 20] /Contents ${shared} >>`));
  const annotations = writer.add(`[${list.join(" ")}]`);
  for (let page = 1; page <= pageCount; page++) writer.page({ ...textPage(page), entries: `/Annots ${annotations}` });
  return writer.finish();
}

function fields(count: number): Buffer {
  const writer = new PdfWriter();
  const placeOf = (index: number) => [10 + (index % 50) * 12, 10 + Math.floor(index / 50) * 7] as const;
  const widgets = times(count, (index) => {
    const [x, y] = placeOf(index);
    return writer.add(
      `<< /Subtype /Widget /FT /Tx /T (f${index}) /V (v${index}) /Rect [${x + 6} ${y} ${x + 11} ${y + 5}] >>`,
    );
  }).join(" ");
  const content = times(count, (index) => showText("ab", ...placeOf(index), 4)).join("");
  writer.page({ content, entries: `/Annots [${widgets}]` });
  return writer.finish({ catalog: `/AcroForm << /Fields [${widgets}] >>` });
}

function grid(rows: number, columns: number): Buffer {
  const writer = new PdfWriter();
  const cell = (index: number) =>
    showText(`${index}|`, 20 + (index % columns) * 40, 20 + Math.floor(index / columns) * 9, 6);
  writer.page({ content: times(rows * columns, cell).join(""), size: [columns * 40 + 40, rows * 9 + 40] });
  return writer.finish();
}

/** Every speck is something for OCR to look at. */
function specks(): Buffer {
  const [width, height] = [1700, 2200];
  const isSpeck = (index: number) => (index % width) % 9 < 4 && Math.floor(index / width) % 14 < 7;
  return pdfOfScans({
    width,
    height,
    grey: Buffer.from(Buffer.alloc(width * height).map((_, index) => (isSpeck(index) ? 0 : 255))),
  });
}

const longName = "_".repeat(100_000);
/** One character that normalizes to eighteen. */
const ligature = "\ufdfa";

export const heavyFiles: Record<string, () => Buffer> = {
  "XFA with long names": () => xfaForm(`<${longName}>${"<a>1</a>".repeat(100_000)}</${longName}>`),
  "XFA nested deep": () => xfaForm(`${"<a>".repeat(100_000)}1${"</a>".repeat(100_000)}`),
  "bookmarks that expand": () => bookmarks(4000, ligature.repeat(500)),
  "100,000 bookmarks": () => bookmarks(100_000, "Part"),
  "comments of stars": () => comments(20, 20, "*".repeat(50_000)),
  "a comment that expands": () => comments(1, 1, ligature.repeat(2e6)),
  "10,000 comments": () => comments(2, 10_000, "Check"),
  "5,000 fields": () => fields(5000),
  "a table of 30,000 cells": () => grid(600, 50),
  "a page of 3 MB of words": () => extremePdf(wordy(3e6)),
  "a page of 3 MB of markup": () => extremePdf(wordy(3e6, "*[<_|")),
  "a scan of 30,000 specks": specks,
  "long names everywhere": () => longNamesPdf(200_000, 30, 1000),
};
