import t from "tap";
import {
  assertDrawn,
  colour,
  distance,
  grey,
  height,
  imageEntries,
  samples,
  sheetOf,
  tolerance,
  width,
} from "./rig.js";

/** Stretches of 1, 2, 3 and more rows that are alike. */
function inStretches(entries: string, bytesPerRow: number) {
  const all = samples(bytesPerRow);
  const rows = Array.from({ length: height }, (_, y) => {
    const start = Math.floor(Math.sqrt(2 * y)) * 7 * bytesPerRow;
    return all.subarray(start, start + bytesPerRow);
  });
  return sheetOf((writer) => writer.stream(Buffer.concat(rows), imageEntries(entries)));
}

const sheets = {
  grey: inStretches(grey, width),
  colour: inStretches(colour, width * 3),
  bilevel: inStretches("/ColorSpace /DeviceGray /BitsPerComponent 1", width / 8),
};

for (const [name, sheet] of Object.entries(sheets)) {
  t.test(`${name} rows that repeat match PDFium's rendering`, async (t) => {
    await assertDrawn(t, "shrunk or enlarged", sheet, [10, 40, 50, 72, 110, 166, 300]);
    for (const dpi of [60, 300]) {
      const worst = await distance(sheet, { dpi, region: { x: 20.3, y: 31.7, width: 50, height: 70 } });
      // An enlarged one-bit image can be a level further off.
      t.ok(worst <= tolerance + Number(name === "bilevel"), `in a region at ${dpi} dpi`, { worst });
    }
  });
}
