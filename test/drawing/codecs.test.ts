import t from "tap";
import { writeFax } from "./fax-writer.js";
import { segment, writeJpeg } from "./jpeg-writer.js";
import { assertDrawn, assertLeft, colour, grey, height, imageEntries, samples, sheetOf, width } from "./rig.js";

const bilevel = "/ColorSpace /DeviceGray /BitsPerComponent 1";

function faxSheet(rows: Uint8Array[], { parameters = "", entries = bilevel, cut = Number.POSITIVE_INFINITY } = {}) {
  const columns = rows[0]?.length;
  const filter = `/Filter /CCITTFaxDecode /DecodeParms << /K -1 /Columns ${columns} ${parameters} >>`;
  const data = writeFax(rows).subarray(0, cut);
  return sheetOf((writer) => writer.rawStream(data, imageEntries(`${entries} ${filter}`, columns, rows.length)));
}

/** Rings, whose edges call for every mode. The width is no multiple of 8. */
const rings = Array.from({ length: height }, (_, y) =>
  Uint8Array.from({ length: 251 }, (_, x) => Math.floor(Math.hypot(x - 90, (y - 120) * 1.5) ** 1.2 / 17) % 2),
);

t.test("a fax matches PDFium's rendering", async (t) => {
  await assertDrawn(t, "black on white", faxSheet(rings));
  await assertDrawn(t, "with black as 1", faxSheet(rings, { parameters: `/BlackIs1 true /Rows ${height}` }));
  await assertDrawn(t, "inverted", faxSheet(rings, { entries: `${bilevel} /Decode [1 0]` }));
  await assertDrawn(t, "as a stencil", faxSheet(rings, { entries: "/ImageMask true" }));
});

t.test("so does a run of every length that has a code", async (t) => {
  const columns = 5400;
  const lengths = Array.from({ length: 106 }, (_, index) => (index < 64 ? index : (index - 63) * 64 + 1));
  const rows = lengths.flatMap((length) => [
    new Uint8Array(columns).fill(1, length, 2 * length + 1),
    new Uint8Array(columns),
  ]);
  const sheet = faxSheet(rows);
  // A pixel covers less than two columns, so that a run which is one too long shows.
  await assertDrawn(
    t,
    "white and black",
    (writer) => ({
      ...sheet(writer),
      size: [3000, 120],
      content: "3000 0 0 120 0 0 cm /I Do",
    }),
    [72],
  );
});

t.test("an irregular fax", async (t) => {
  await assertLeft(t, "one that is cut short", faxSheet(rings, { cut: 900 }));
  await assertDrawn(t, "is decoded by PDFium", faxSheet(rings, { parameters: "/EncodedByteAlign true" }));
});

const jpegSheet = (data: Buffer, entries: string) =>
  sheetOf((writer) => writer.rawStream(data, imageEntries(`${entries} /Filter /DCTDecode`)));

t.test("a JPEG matches PDFium's rendering", async (t) => {
  const [inGrey, inColour] = [writeJpeg(width, height, 1), writeJpeg(width, height, 3)];
  const jfif = segment(0xe0, ...Buffer.from("JFIF\0"), 1, 1, 0, 0, 1, 0, 1, 0, 0);
  const untransformed = segment(0xee, ...Buffer.from("Adobe"), 0, 100, 0, 0, 0, 0, 0);
  const cases: Record<string, [Buffer, string]> = {
    grey: [inGrey, grey],
    colour: [inColour, colour],
    inverted: [inGrey, `${grey} /Decode [1 0]`],
    "inverted colour": [inColour, `${colour} /Decode [1 0 1 0 1 0]`],
    "untransformed by its dictionary": [inColour, `${colour} /DecodeParms << /ColorTransform 0 >>`],
    "untransformed by a marker": [writeJpeg(width, height, 3, [...jfif, ...untransformed]), colour],
    "cut short": [inColour.subarray(0, 4000), colour],
    "larger than its dictionary says": [writeJpeg(width + 16, height + 16, 3), colour],
  };
  for (const [name, [data, entries]] of Object.entries(cases)) await assertDrawn(t, name, jpegSheet(data, entries));
});

t.test("deflated rows with a predictor match too", async (t) => {
  const rows = samples(width + 1).map((byte, at) => (at % (width + 1) === 0 ? at % 5 : byte));
  const entries = imageEntries(`${grey} /DecodeParms << /Predictor 15 /Columns ${width} >>`);
  await assertDrawn(
    t,
    "of every kind",
    sheetOf((writer) => writer.stream(Buffer.from(rows), entries)),
  );
});
