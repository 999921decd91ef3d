import fc from "fast-check";
import { encodePng, openPdf } from "pdf-pincer";
import { PNG } from "pngjs";
import t from "tap";
import { pagesPdf, scanPage, scanRaster } from "../support/documents.js";
import { PdfWriter } from "../support/pdf-writer.js";

const decode = (png) => PNG.sync.read(Buffer.from(png)).data;

t.test("encodePng loses nothing, whatever the pixels", async (t) => {
  const side = fc.integer({ min: 1, max: 160 });
  const kinds = fc.constantFrom("grey", "colour", "alpha");
  const holds = async (width, height, kind, noise) => {
    let state = noise;
    const rgba = Buffer.alloc(width * height * 4).map((_, at) => {
      if (kind !== "grey" || at % 4 === 0) state = (Math.imul(state, 1103515245) + 12345) >>> 0;
      return at % 4 === 3 && kind !== "alpha" ? 255 : 100 + ((state >>> 16) % noise);
    });
    const files = [await encodePng(rgba, { width, height }), encodePng(rgba, { width, height, compress: false })];
    return files.every((file) => decode(file).equals(rgba));
  };
  await t.resolves(
    fc.assert(fc.asyncProperty(side, side, kinds, fc.constantFrom(1, 8, 256), holds), { seed: 1, numRuns: 80 }),
  );
});

t.test("nor where rows repeat, wholly or all but their last pixel", async (t) => {
  const [width, height] = [50, 40];
  const rgba = Buffer.alloc(width * height * 4, 255);
  for (const y of [0, 1, 2, 9, 20, 21, 39]) rgba[(y + 1) * width * 4 - 2] = 7;
  t.ok(decode(await encodePng(rgba, { width, height })).equals(rgba));
});

t.test("render, png and pngSync give the same pixels", async (t) => {
  const page = (await openPdf(pagesPdf({ size: [30, 20], content: "1 0 0 rg 0 10 10 10 re f" }))).page(1);
  for (const options of [{ scale: 1 }, { scale: 1, background: "transparent" }, { scale: 1, rotate: 90 }]) {
    const rgba = Buffer.from(page.render(options).rgba);
    t.same(decode(await page.png(options)), rgba);
    t.same(decode(page.pngSync(options)), rgba);
  }
  const { rgba } = page.render({ scale: 1, background: "transparent" });
  t.same([...rgba.subarray(0, 4), rgba.at(-1)], [255, 0, 0, 255, 0]);
});

t.test("and the same for a scan under a stamp", async (t) => {
  const writer = new PdfWriter();
  writer.page(scanPage(writer, scanRaster(0, 425, 550), "1 0 0 rg 100 100 200 50 re f"));
  const page = (await openPdf(writer.finish())).page(1);
  t.ok(decode(await page.png({ dpi: 40 })).equals(page.render({ dpi: 40 }).rgba));
});
