import t from "tap";
import type { PdfWriter } from "../support/pdf-writer.js";
import { writeJpeg } from "./jpeg-writer.js";
import { assertDrawn, assertLeft, colour, grey, height, imageEntries, samples, sheetOf, width } from "./rig.js";

const masked = (mask: (writer: PdfWriter) => string) => (writer: PdfWriter) =>
  writer.stream(samples(width * 3), imageEntries(`${colour} /SMask ${mask(writer)}`));

const mask =
  (entries: string, bytesPerRow = width, columns = width, rows = height) =>
  (writer: PdfWriter) =>
    writer.stream(samples(bytesPerRow, rows).reverse(), imageEntries(entries, columns, rows));

t.test("an image with a soft mask matches PDFium's rendering", async (t) => {
  const masks = {
    "of another size": mask(grey, 400, 400, 250),
    inverted: mask(`${grey} /Decode [1 0]`),
    "of one bit": mask("/ColorSpace /DeviceGray /BitsPerComponent 1", width / 8),
    "with a predictor": mask(`${grey} /DecodeParms << /Predictor 2 /Columns ${width} >>`),
    "with a black matte": mask(`${grey} /Matte [0 0 0]`),
    "in a JPEG": (writer: PdfWriter) =>
      writer.rawStream(writeJpeg(width, height, 1), imageEntries(`${grey} /Filter /DCTDecode`)),
  };
  for (const [name, write] of Object.entries(masks)) await assertDrawn(t, name, sheetOf(masked(write)));
  await assertLeft(t, "a white matte", sheetOf(masked(mask(`${grey} /Matte [1 1 1]`))));
  await assertLeft(t, "a mask that is much enlarged", sheetOf(masked(mask(grey, 20, 20, 20))));
});

t.test("identical data under two dictionaries", async (t) => {
  const withTwin = (other: (writer: PdfWriter) => string) =>
    sheetOf((writer) => {
      masked(other)(writer);
      return masked(mask(grey))(writer);
    });
  await assertDrawn(t, "is drawn if they come to the same", withTwin(mask(grey)));
  await assertLeft(t, "one of two that differ", withTwin(mask(`${grey} /Decode [1 0]`)));
});

t.test("a stencil", async (t) => {
  const stencil = (entries = "") => mask(`/ImageMask true ${entries}`, width / 8);
  await assertDrawn(t, "in grey", sheetOf(stencil(), "0.2 g"));
  await assertDrawn(t, "in colour", sheetOf(stencil(), "0 0.4 0.9 rg"));
  await assertDrawn(t, "inverted", sheetOf(stencil("/Decode [1 0]"), "0 g"));
  const predicted = `/DecodeParms << /Predictor 2 /BitsPerComponent 1 /Columns ${width} >>`;
  await assertDrawn(t, "decoded by PDFium", sheetOf(stencil(predicted), "0 g"));
  await assertLeft(t, "one that is painted with a pattern", (writer) => {
    const tile = "/PatternType 1 /PaintType 1 /TilingType 1 /BBox [0 0 9 9] /XStep 9 /YStep 9 /Resources << >>";
    const resources = `/Pattern << /P ${writer.stream("0 1 0 rg 0 0 5 9 re f", tile)} >>`;
    return sheetOf(stencil(), "/Pattern cs /P scn", resources)(writer);
  });
  await assertLeft(t, "one whose colour comes from outside its form", (writer) => {
    const entries = `/Subtype /Form /BBox [0 0 1 1] /Resources << /XObject << /S ${stencil()(writer)} >> >>`;
    return sheetOf(() => writer.stream("/S Do", entries), "0 0 1 rg")(writer);
  });
});
