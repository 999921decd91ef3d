import { randomBytes } from "node:crypto";
import fc from "fast-check";
import { createPdfReadTool } from "pdf-pincer/tool";
import t from "tap";
import { pagesPdf, prose, scanPage, scanRaster, textPdf } from "../support/documents.js";
import { PdfWriter, showLines, showText } from "../support/pdf-writer.js";
import { imagesIn, range, rig, textIn } from "../tool/rig.js";
import { densePdf } from "./fixtures.js";

/** Scans on grainy paper, which PNG cannot compress. */
function grainyPdf(pageCount) {
  const writer = new PdfWriter();
  const raster = scanRaster(0, 1275, 1650);
  const grain = randomBytes(raster.grey.length);
  const page = scanPage(writer, { ...raster, grey: raster.grey.map((value, at) => value ^ (grain[at] % 32)) });
  for (const _ of range(1, pageCount)) writer.page(page);
  return writer.finish();
}

function noisePdf() {
  const writer = new PdfWriter();
  const entries = "/Subtype /Image /Width 1500 /Height 1500 /ColorSpace /DeviceRGB /BitsPerComponent 8";
  const resources = `/XObject << /Noise ${writer.rawStream(randomBytes(6_750_000), entries)} >>`;
  writer.page({ size: [720, 720], content: "720 0 0 720 0 0 cm /Noise Do", resources });
  return writer.finish();
}

/** Every other word is hidden, so that the marks are longer than the text. */
function flickeringPdf() {
  const word = (index) =>
    `${index % 2 ? 3 : 0} Tr ${showText(`w${index}`, 20 + (index % 30) * 19, 770 - Math.floor(index / 30) * 5, 4)}`;
  return pagesPdf({ content: range(0, 4199).map(word).join("") });
}

const dir = t.testdir({
  "dense.pdf": densePdf(12, 50),
  "grainy.pdf": grainyPdf(8),
  "noise.pdf": noisePdf(),
  "flickering.pdf": flickeringPdf(),
  "two.pdf": textPdf(2),
  "square.pdf": pagesPdf({ size: [600, 600], content: `${showLines(prose(4), 20, 200)}0 0 1 rg 300 450 150 150 re f` }),
});
const config = { agents: { defaults: { pdfOcr: false } } };
const read = (args, options = {}) =>
  createPdfReadTool({ workspaceDir: dir, env: {}, config, ...options }).execute(args);
const pictures = ({ content }) => content.filter(({ type }) => type === "image");

async function readAll(args, options = {}) {
  const replies = [await read(args, options)];
  for (let { details } = replies[0]; details.nextPages; { details } = replies.at(-1)) {
    replies.push(await read({ ...args, pages: details.nextPages, offset: details.nextOffset }, options));
  }
  return replies;
}

t.test("a reply has at most 30,000 characters, marks included", async (t) => {
  const dense = (await readAll({ pdf: "dense.pdf" })).map(textIn);
  t.ok(dense[0].length > 24_000 && dense.every(({ length }) => length <= 30_000));
  const flickering = (await readAll({ pdf: "flickering.pdf" })).map(textIn);
  t.ok(flickering.length > 1 && flickering.every(({ length }) => length <= 30_000));
  t.strictSame(
    flickering
      .join()
      .match(/\bw\d+/g)
      .sort(),
    range(0, 4199)
      .map((index) => `w${index}`)
      .sort(),
  );
});

t.test("any limits hold, and reading on gives every line", async (t) => {
  const sizes = fc.record({
    maxReplyChars: fc.integer({ min: 800, max: 12_000 }),
    maxReplyBytes: fc.integer({ min: 3500, max: 15_000 }),
  });
  const property = fc.asyncProperty(sizes, async (limits) => {
    const replies = await readAll({ pdf: "dense.pdf", pages: "1-3" }, limits);
    const isWithin = (reply) =>
      textIn(reply).length <= limits.maxReplyChars && Buffer.byteLength(JSON.stringify(reply)) <= limits.maxReplyBytes;
    return (
      replies.every(isWithin) &&
      replies
        .map(textIn)
        .join()
        .match(/\bL\d+/g).length === 150
    );
  });
  await t.resolves(fc.assert(property, { seed: 4, numRuns: 12 }));
});

t.test("images keep a reply under 1,000,000 bytes, and reading on shows them all", async (t) => {
  for (const [pdf, pageCount] of [
    ["grainy.pdf", 8],
    ["noise.pdf", 1],
  ]) {
    const replies = await readAll({ pdf, images: true });
    t.ok(replies.every((reply) => JSON.stringify(reply).length <= 1_000_000));
    t.strictSame(
      replies.flatMap(({ details }) => details.imagePages),
      range(1, pageCount),
    );
    t.match(pictures(replies[0])[0], { mimeType: "image/jpeg", data: /^\/9j\// });
  }
  const { details } = await read({ pdf: "noise.pdf" }, { maxReplyBytes: 20_000 });
  t.match(details, { omitted: [{ pages: "1", reason: "pixel_budget" }], nextPages: undefined });
});

t.test("pdf sends no image over a provider's limit of 5 MB as base64", async (t) => {
  const { ask, requests } = await rig(t, { model: "anthropic/m", files: { "noise.pdf": noisePdf() } });
  await ask({ pdf: "noise.pdf", extract: true });
  const [{ bytes }] = imagesIn(requests[0]);
  t.ok(bytes.length <= 3_750_000);
  t.equal(bytes.toString("hex", 0, 2), "ffd8");
});

t.test("region shows one part of one page, sharper", async (t) => {
  const region = { x: 0.5, y: 0, width: 0.25, height: 0.125 };
  const reply = await read({ pdf: "square.pdf", region });
  const png = Buffer.from(pictures(reply)[0].data, "base64");
  t.strictSame([png.readUInt32BE(16), png.readUInt32BE(20)], [1250, 625]);
  t.match(textIn(reply), /part of it follows.*x 0\.5-0\.75, y 0-0\.125/s);
  t.strictSame(await read({ pdf: "square.pdf", region: JSON.stringify({ ...region, x: "0.5" }) }), reply);
  t.strictSame(
    (await read({ pdf: "two.pdf", region: { x: 0, y: 0, width: 0, height: null } })).details.textPages,
    [1, 2],
  );

  const refuses = (args, message) =>
    t.rejects(read({ pdf: "square.pdf", ...args }), { code: "invalid_argument", message });
  await refuses({ pdf: "two.pdf", region }, /exactly one page/);
  await refuses({ region: { ...region, width: 150 } }, /region\.width must be a fraction/);
  await refuses({ region: { ...region, height: 0 } }, /region\.height must be above 0/);
  await refuses({ region: [0.5, 0, 0.25, 0.25] }, /region/);
  await refuses({ region, images: false }, /images: false/);
});
