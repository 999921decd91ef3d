import t from "tap";
import type { PdfWriter } from "../support/pdf-writer.js";
import { assertDrawn, assertLeft, colour, grey, imageEntries, samples, sheetOf, width } from "./rig.js";

const words = (...values: number[]) => {
  const bytes = Buffer.alloc(values.length * 4);
  for (const [index, value] of values.entries()) bytes.writeInt32BE(Math.round(value) | 0, index * 4);
  return bytes;
};
const fixed = (...values: number[]) => words(...values.map((value) => value * 65536));
const tag = (type: string, ...body: Buffer[]) => Buffer.concat([Buffer.from(type), words(0), ...body]);

/** An ICC profile with a gamut as wide as Adobe RGB's, and this tone curve. */
function profileWith(curve: Buffer): Buffer {
  const d50 = fixed(0.9642, 1, 0.8249);
  const tags = Object.entries({
    wtpt: tag("XYZ ", d50),
    rXYZ: tag("XYZ ", fixed(0.6097, 0.3111, 0.0195)),
    gXYZ: tag("XYZ ", fixed(0.2053, 0.6257, 0.0609)),
    bXYZ: tag("XYZ ", fixed(0.1492, 0.0632, 0.7445)),
    rTRC: curve,
    gTRC: curve,
    bTRC: curve,
  });
  let size = 132 + tags.length * 12;
  const table = tags.map(([name, body]) => {
    size += body.length;
    return Buffer.concat([Buffer.from(name), words(size - body.length, body.length)]);
  });
  const header = Buffer.alloc(128);
  words(size, 0, 0x02100000).copy(header);
  header.write("mntrRGB XYZ ", 12);
  header.write("acsp", 36);
  d50.copy(header, 68);
  return Buffer.concat([header, words(tags.length), ...table, ...tags.map(([, body]) => body)]);
}

const curves = {
  "a gamma": tag("curv", words(1, (1.8 * 256) << 16)),
  "a table": tag("curv", words(4, 0x0000_2000, 0x8000_ffff)),
  "a formula": tag("para", words(3 << 16), fixed(2.4, 0.948, 0.052, 0.077, 0.04)),
};

const profiled = (writer: PdfWriter, curve: Buffer) => `[/ICCBased ${writer.stream(profileWith(curve), "/N 3")}]`;

const sheetIn = (space: (writer: PdfWriter) => string, bits: number, components = 1, before = "", resources = "") =>
  sheetOf(
    (writer) =>
      writer.stream(
        samples((width * components * bits) / 8),
        imageEntries(`/ColorSpace ${writer.add(space(writer))} /BitsPerComponent ${bits}`),
      ),
    before,
    resources,
  );

t.test("an image with a colour profile matches PDFium's rendering", async (t) => {
  for (const [name, curve] of Object.entries(curves)) {
    await assertDrawn(
      t,
      name,
      sheetIn((writer) => profiled(writer, curve), 8, 3),
    );
  }
  await assertDrawn(
    t,
    "a broken one",
    sheetIn((writer) => `[/ICCBased ${writer.stream("no", "/N 3")}]`, 8, 3),
  );
  await assertDrawn(
    t,
    "Lab",
    sheetIn(() => "[/Lab << /WhitePoint [0.96 1 0.82] >>]", 8, 3),
  );
  await assertDrawn(
    t,
    "16 bits",
    sheetIn(() => "/DeviceRGB", 16, 3),
  );
});

t.test("so does a palette of any depth", async (t) => {
  for (const bits of [1, 2, 4, 8]) {
    const palette = Buffer.from(Array.from({ length: 3 << bits }, (_, at) => (at * 83 + 20) % 256));
    const indexed = (base: (writer: PdfWriter) => string) => (writer: PdfWriter) =>
      `[/Indexed ${base(writer)} ${2 ** bits - 1} ${writer.stream(palette)}]`;
    await assertDrawn(
      t,
      `${bits} bits of grey`,
      sheetIn(() => "/DeviceGray", bits),
    );
    await assertDrawn(
      t,
      `${bits} bits into greys`,
      sheetIn(
        indexed(() => "/DeviceGray"),
        bits,
      ),
    );
    await assertDrawn(
      t,
      `${bits} bits into colours`,
      sheetIn(
        indexed(() => "/DeviceRGB"),
        bits,
      ),
    );
    const base = (writer: PdfWriter) => profiled(writer, curves["a gamma"]);
    await assertDrawn(t, `${bits} bits into a profile`, sheetIn(indexed(base), bits));
  }
});

t.test("colours that depend on the page", async (t) => {
  const withDefault =
    (entries: string, components: number, space: (writer: PdfWriter) => string) => (writer: PdfWriter) =>
      sheetOf(
        () => writer.stream(samples(width * components), imageEntries(entries)),
        "",
        `/ColorSpace << ${space(writer)} >>`,
      )(writer);
  const wide = (writer: PdfWriter) => `/DefaultRGB ${profiled(writer, curves["a gamma"])}`;
  await assertLeft(t, "a default space that changes them", withDefault(colour, 3, wide));
  await assertDrawn(t, "but not one for other images", withDefault(grey, 1, wide));
  const plain = () => "/DefaultGray [/CalGray << /WhitePoint [0.96 1 0.82] >>]";
  await assertDrawn(t, "nor one that changes nothing", withDefault(grey, 1, plain));

  const overprint = ["/O gs", "/ExtGState << /O << /op true >> >>"] as const;
  const ink = "[/Separation /Ink /DeviceRGB << /FunctionType 2 /Domain [0 1] /C0 [1 1 1] /C1 [0 0 1] /N 1 >>]";
  await assertLeft(
    t,
    "an ink that overprints",
    sheetIn(() => ink, 8, 1, ...overprint),
  );
  await assertLeft(
    t,
    "CMYK",
    sheetIn(() => "/DeviceCMYK", 8, 4, ...overprint),
  );
});
