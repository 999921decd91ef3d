import fc from "fast-check";
import { openPdf } from "pdf-pincer";
import t from "tap";
import { pagesPdf, scanPdf, textPage } from "../support/documents.js";

/** The box around the red pixels, as `[left, top, right, bottom]`. */
function redBox({ width, height, rgba }) {
  const box = [width, height, 0, 0];
  for (let at = 0; at < width * height; at++) {
    if (rgba[at * 4] < 200 || rgba[at * 4 + 1] > 50) continue;
    const [x, y] = [at % width, Math.floor(at / width)];
    box.splice(0, 4, Math.min(box[0], x), Math.min(box[1], y), Math.max(box[2], x + 1), Math.max(box[3], y + 1));
  }
  return box;
}

async function pageOf(t, pdf) {
  const document = await openPdf(pdf);
  t.teardown(() => document.destroy());
  return document.page(1);
}

for (const entries of [
  "",
  "/Rotate 90",
  "/Rotate 270 /CropBox [50 60 400 500]",
  "/Rotate 180 /CropBox [90 0 612 700]",
]) {
  t.test(`a region is the part of the page as shown (${entries || "plain"})`, async (t) => {
    const page = await pageOf(t, pagesPdf({ entries, content: "1 0 0 rg 100 200 60 20 re f" }));
    const [left, top, right, bottom] = redBox(page.render({ scale: 1 }));
    const [width, height] = [right - left, bottom - top];
    // The margins differ on every side: 1 point on the left, then 2, 3 and 4 clockwise.
    const region = { x: left - 1, y: top - 2, width: width + 4, height: height + 6 };
    for (const turns of [0, 1, 2, 3]) {
      const image = page.render({ region, scale: 2, rotate: turns * 90 });
      const box = redBox(image);
      const margins = [box[0], box[1], image.width - box[2], image.height - box[3]];
      t.strictSame(
        margins,
        [0, 1, 2, 3].map((side) => 2 * (((side - turns + 4) % 4) + 1)),
      );
    }
  });
}

t.test("a region has the pixels of the whole render, for text and for a scan", async (t) => {
  for (const pdf of [pagesPdf(textPage(1, 40)), scanPdf()]) {
    const page = await pageOf(t, pdf);
    const whole = page.render({ scale: 1 });
    const side = fc.integer({ min: 1, max: 300 });
    const property = fc.property(fc.record({ x: side, y: side, width: side, height: side }), (region) => {
      const { width, height, rgba } = page.render({ region, scale: 1 });
      const at = (index) => ((region.y + Math.floor(index / 4 / width)) * 612 + region.x) * 4 + (index % (width * 4));
      // PDFium places a glyph that the left edge cuts up to a pixel differently, so 12 columns are passed over.
      const isSame = rgba.every(
        (value, index) => index % (width * 4) < 48 || Math.abs(value - whole.rgba[at(index)]) <= 3,
      );
      return width === region.width && height === region.height && isSame;
    });
    t.doesNotThrow(() => fc.assert(property, { seed: 5, numRuns: 15 }));
  }
});

t.test("sizes apply to the region, and what lies outside the page is cut off", async (t) => {
  const page = await pageOf(t, pagesPdf(textPage(1)));
  const sizeOf = (png) => [Buffer.from(png).readUInt32BE(16), Buffer.from(png).readUInt32BE(20)];
  const region = { x: 72, y: 36, width: 144, height: 72 };
  t.strictSame(sizeOf(await page.png({ region, dpi: 3000 })), [6000, 3000]);
  t.strictSame(sizeOf(page.pngSync({ region, width: 500 })), [500, 250]);
  t.strictSame(sizeOf(await page.png({ region, width: 500, rotate: 90 })), [500, 1000]);
  t.strictSame(sizeOf(await page.png({ region: { x: -10, y: 782, width: 30, height: 99 }, scale: 1 })), [20, 10]);
});

t.test("a bad region is a clear error", async (t) => {
  const page = await pageOf(t, pagesPdf(textPage(1)));
  const good = { x: 0, y: 0, width: 10, height: 10 };
  for (const region of [{ ...good, width: 0 }, { ...good, x: Number.NaN }, { ...good, y: "1" }, { x: 1 }, null, 3]) {
    await t.rejects(page.png({ region }), { code: "format", message: /^region must be/ });
  }
  t.throws(() => page.render({ region: { ...good, x: 612 } }), { message: /outside/, detail: /612 by 792/ });
  t.throws(() => page.render({ region: { ...good, width: 0.01, height: 0.01 }, width: 100 }), { code: "budget" });
  t.equal(page.render({ region: good, scale: 1 }).width, 10);
});
