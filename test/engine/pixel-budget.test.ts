import fc from "fast-check";
import { extractPdf } from "pdf-pincer";
import { PNG } from "pngjs";
import t from "tap";
import { floorPixels, planImages } from "../../lib/engine/render/pixel-budget.js";
import { pagesPdf, scanPdf } from "../support/documents.js";

const letter = { width: 612, height: 792 };
const defaults = { scale: 96 / 72, minScale: 80 / 72, maxPixels: 4_000_000, maxDimension: 10_000 };
const pixels = (images) => images.reduce((sum, { width, height }) => sum + width * height, 0);
const sizes = (images) => images.map(({ width, height }) => `${width}x${height}`);

t.test("pages share the budget evenly, down to the floor", async (t) => {
  t.same(sizes(planImages([letter, letter], defaults)), ["816x1056", "816x1056"]);
  t.same(sizes(planImages(Array(5).fill(letter), defaults)), Array(5).fill("786x1017"));
  t.same(sizes(planImages(Array(20).fill(letter), defaults)), Array(6).fill("718x928"));
  t.same(
    sizes(
      planImages(
        [
          { width: 72, height: 72 },
          { width: 8400, height: 8400 },
        ],
        defaults,
      ),
    ),
    ["96x96", "1997x1997"],
  );
});

t.test("a plan keeps every limit, and leaves out only what cannot fit", async (t) => {
  const side = fc.double({ min: 1, max: 14_400, noNaN: true });
  const pages = fc.array(fc.record({ width: side, height: side }), { maxLength: 25 });
  const budgets = fc.record({
    scale: fc.double({ min: 0.1, max: 5, noNaN: true }),
    minScale: fc.constant(80 / 72),
    maxPixels: fc.integer({ min: 1, max: 20_000_000 }),
    maxDimension: fc.integer({ min: 1, max: 10_000 }),
  });
  const holds = (list, budget) => {
    const plan = planImages(list, budget);
    const floors = list.map((page) => floorPixels(page, budget));
    const withNext = floors.slice(0, plan.length + 1).reduce((sum, floor) => sum + floor, 0);
    return (
      pixels(plan) <= budget.maxPixels &&
      plan.every(
        (image, index) =>
          pixels([image]) >= floors[index] && Math.max(image.width, image.height) <= budget.maxDimension,
      ) &&
      (plan.length === list.length || withNext > budget.maxPixels)
    );
  };
  t.doesNotThrow(() => fc.assert(fc.property(pages, budgets, holds), { seed: 1, numRuns: 300 }));
});

t.test("pages that do not fit are reported", async (t) => {
  const result = await extractPdf(scanPdf(8));
  t.same(
    result.images.map(({ page }) => page),
    [1, 2, 3, 4, 5, 6],
  );
  t.same(result.omitted, [{ pages: "7-8", reason: "pixel_budget" }]);
  t.equal(result.truncated.images, true);
  t.same(sizes(result.images.map(({ bytes }) => PNG.sync.read(Buffer.from(bytes)))), sizes(result.images));
});

t.test("trimming drops the margins, keeps the faintest mark, and stays within the budget", async (t) => {
  const content = "100 100 200 300 re f 0.9 g 500 700 1.5 1.5 re f";
  for (const entries of ["", "/Rotate 90"]) {
    const image = { dpi: 300, trimMargins: true, maxPixels: 700_000 };
    const { images } = await extractPdf(pagesPdf({ content, entries }), { image });
    const { width, height, data } = PNG.sync.read(Buffer.from(images[0].bytes));
    const share = data.filter((sample) => sample === 0).length / 3 / (width * height);
    t.ok(width * height <= 700_000 && width * height > 680_000, "the budget is spent");
    t.ok(share > 0.22 && share < 0.25, "the black box fills its share of the inked area");
    const edge = (x, y) => x < 2 || y < 2 || x >= width - 2 || y >= height - 2;
    t.ok(
      data.every((sample, at) => sample === 255 || !edge((at >> 2) % width, Math.floor((at >> 2) / width))),
      "no ink is cut",
    );
  }
});
