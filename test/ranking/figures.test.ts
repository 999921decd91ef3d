import { extractPdf } from "pdf-pincer";
import t from "tap";
import { showText } from "../support/pdf-writer.js";
import { range } from "../tool/rig.js";
import { chart, reportPdf } from "./fixtures.js";

/** As [left, bottom, right, top], like the content that draws them. */
async function figuresIn(content) {
  const [page] = (await extractPdf(reportPdf(1, { 1: content }), { mode: "text", inspect: true, blocks: true })).pages;
  const boxes = page.blocks.flatMap(({ kind, boxes }) => (kind === "figure" ? boxes : []));
  if (Boolean(page.figure) !== boxes.length > 0) throw new Error("The finding and the blocks disagree");
  return boxes.map(({ x, y, width, height }) => [x, 792 - y - height, x + width, 792 - y]);
}

t.test("a figure holds its labels, title and source, and not the text around it", async (t) => {
  const [[left, bottom, right, top], ...others] = await figuresIn(chart());
  t.strictSame(others, []);
  t.ok(left <= 178 && left > 150 && right >= 440 && right < 470, `${left} to ${right}`);
  t.ok(bottom <= 266 && bottom > 205 && top >= 439 && top < 470, `${bottom} to ${top}`);
});

t.test("stacked bars are a figure, though each series is one path and has numbers on it", async (t) => {
  const cuts = [90, 140, 60, 115];
  const series = (colour, part) => `${colour} rg ${cuts.map((cut, row) => part(cut, 300 + row * 25)).join(" ")} f\n`;
  const content =
    series(".8 .2 .1", (cut, y) => `200 ${y} ${cut} 16 re`) +
    series(".1 .3 .8", (cut, y) => `${200 + cut} ${y} ${200 - cut} 16 re`) +
    cuts.map((cut, row) => showText(`${cut}`, 210, 304 + row * 25, 8)).join("");
  t.equal((await figuresIn(content)).length, 1);
});

t.test("a frame with only words in it is a figure if it has a caption", async (t) => {
  const frame = `150 300 300 120 re S ${showText("Ask the warden first", 170, 360)}`;
  t.strictSame(await figuresIn(`${frame}${showText("Figure 2 shows the rest.", 150, 280)}`), []);
  const [[, bottom]] = await figuresIn(`${frame}${showText("Figure 2: An example", 150, 280)}`);
  t.ok(bottom < 280);
});

t.test("shaded cells, highlights and a logo are no figures", async (t) => {
  const cells = range(0, 5).map(
    (row) =>
      `100 ${300 + row * 30} ${90 + row * 7} 15 re f ${190 + row * 7} ${300 + row * 30} ${210 - row * 7} 15 re f`,
  );
  t.strictSame(await figuresIn(`.8 .9 1 rg ${cells.join(" ")}`), []);
  const highlights = [8, 14, 11, 20].map(
    (letters, row) =>
      `1 1 0 rg 72 ${398 + row * 14} ${letters * 5.5} 12 re f 0 g ${showText("x".repeat(letters), 72, 400 + row * 14)}`,
  );
  t.strictSame(await figuresIn(highlights.join("")), []);
  t.strictSame(await figuresIn("1 0 0 rg 450 700 m 510 780 l 570 700 l f"), []);
});
