import { extractPdf, openPdf } from "pdf-pincer";
import t from "tap";
import { fileOf } from "../fidelity/page-of.js";
import { PdfWriter, showLines, showText } from "../support/pdf-writer.js";
import { at, bar, needOf, sheet, typed } from "./sheet.js";

/** Grey pixels of some lines of text, as a scanner would give them. */
async function scanOf(lines, [width, height]) {
  const document = await openPdf(fileOf(() => ({ size: [width, height], content: showLines(lines, 6, height - 16) })));
  const { rgba, ...size } = document.page(1).render({ scale: 2 });
  document.destroy();
  return { ...size, grey: Buffer.from(rgba.filter((_, index) => index % 4 === 0)) };
}

const pasted =
  ({ width, height, grey }, x, y, more = "") =>
  (writer) => {
    const entries = `/Subtype /Image /Width ${width} /Height ${height} /ColorSpace /DeviceGray /BitsPerComponent 8`;
    return {
      content: `q ${width / 2} 0 0 ${height / 2} ${x} ${y} cm /Picture Do Q ${more}`,
      resources: `/XObject << /Picture ${writer.stream(grey, entries)} >>`,
    };
  };

/** A filled shape of a letter's size, with as many curves as a letter has. */
const letter = (
  x,
  y,
) => `${x} ${y} m ${x + 9} ${y} ${x + 3} ${y + 3} ${x + 1} ${y + 4} c ${x} ${y + 9} ${x + 3} ${y + 9} ${x + 5} ${y + 7} c
  ${x + 2} ${y + 8} ${x + 2} ${y + 5} ${x + 5} ${y + 4} c ${x + 7} ${y - 2} ${x + 2} ${y - 1} ${x} ${y} c f\n`;
const outlined = (count, x, y) => Array.from({ length: count }, (_, index) => letter(x + index * 7, y)).join("");

t.test("ink that the text does not carry makes the page need an image", async (t) => {
  const kinds = {
    signature: `${typed("Owner:")} 110 498 m 280 498 l S 120 502 m 140 540 150 480 165 510 c 180 530 190 495 230 512 c S`,
    "outlined words": typed("The amount due is") + outlined(8, at(18), 500) + typed("by June", 29),
    "outlined paragraph": [0, 1, 2, 3, 4, 5, 6, 7].map((row) => outlined(50, 72, 500 - row * 14)).join(""),
    overbar: typed("Assert RESET to restart") + bar(7, 12, 508.5, 0.6),
    fraction: typed("f =") + typed("1", 6.5, 507) + bar(4, 10, 503, 0.6) + typed("2RC", 5.5, 492),
    "crossing out": `${showLines(Array(5).fill("The Tenant may end this agreement at any time."), 72, 500)} 72 440 m 300 510 l S`,
    ring: `${typed("Agree? Yes / No")} 146 503 m 146 514 168 514 168 503 c 168 492 146 492 146 503 c 146 505 147 507 149 509 c S`,
    "tick in a cell": `${typed("Shore power")} 300 504 m 303 500 l 309 509 l S`,
  };
  for (const [name, content] of Object.entries(kinds)) t.equal(await needOf(content), "marks", name);
});

t.test("so does a picture of words", async (t) => {
  const receipt = Array.from(
    { length: 14 },
    (_, index) => `Line ${index}: dredging of the basin, charged at ${index * 37} pounds`,
  );
  t.equal(await needOf(pasted(await scanOf(receipt, [320, 220]), 72, 300)), "marks");
  const caption = showText("Figure 2: A receipt", 72, 285);
  t.equal(await needOf(pasted(await scanOf(receipt, [320, 220]), 72, 300, caption)), undefined, "but not a figure");
  const amount = await scanOf(["Total due 2,915.60"], [110, 24]);
  t.equal(await needOf(pasted(amount, 72, 500)), "marks");
  t.equal(await needOf(pasted(amount, 420, 740)), undefined, "but not a letterhead's logo");
});

t.test("explained ink does not", async (t) => {
  const kinds = {
    rules: typed("Fees") + typed("410", 30) + bar(25, 33, 496, 0.6) + typed("410", 30, 486) + bar(0, 70, 480, 1),
    shade: `0.9 g ${bar(0, 70, 496, 14)} 0 g ${typed("Fees")}`,
    "arrows as bullets": [500, 486]
      .map((y) => `72 ${y} m 78 ${y + 3} l 72 ${y + 6} l f ${typed("Fees", 2, y)}`)
      .join(""),
  };
  for (const [name, content] of Object.entries(kinds)) t.equal(await needOf(content), undefined, name);

  const grey = Buffer.from(Array.from({ length: 600 * 400 }, (_, index) => ((index % 600) + index / 600) / 4));
  const photograph = sheet(pasted({ width: 600, height: 400, grey }, 72, 300));
  const { needsImage, figure } = (await extractPdf(photograph, { mode: "text", inspect: true })).pages[0];
  t.same([needsImage, figure], [undefined, true]);
});

t.test("each page of a split spread has only its own half", async (t) => {
  const writer = new PdfWriter();
  const content =
    showText("Left leaf", 60) +
    showText("Right leaf", 672) +
    showText("fees rise", 60, 700) +
    showText("fees fall", 672, 700);
  for (const left of [0, 612])
    writer.page({ size: [1224, 792], content, entries: `/CropBox [${left} 0 ${left + 612} 792]` });
  const document = await openPdf(writer.finish());
  t.same(
    [1, 2].map((page) => document.page(page).text()),
    ["Left leaf\r\nfees rise", "Right leaf\r\nfees fall"],
  );
  document.destroy();
});
