import { createEngine, extractPdf, openPdf } from "pdf-pincer";
import t from "tap";
import { body, cells, grid } from "../markdown/pages.js";
import { pagesPdf, prose } from "../support/documents.js";
import { showLines, showText } from "../support/pdf-writer.js";

const pagesOf = async (pdf, options = {}) => (await extractPdf(pdf, { mode: "text", blocks: true, ...options })).pages;

const rows = [
  ["Berth", "Tons", "Fee"],
  ["North", "", "900"],
  ["South", "250", "75"],
];
const content = [
  showText("Quay Élan, jetty by jetty", 72, 700, 22, "F2"),
  body(660),
  showLines(["1. grey gulls", "2. yellow quays"], 72, 580),
  ...cells(rows, [80, 200, 300], 500),
  showLines(["if (tide > 3) {", "  open();", "}"], 72, 400).replaceAll("/F1", "/F4"),
].join("");

t.test("a page has its size, and its blocks in reading order", async (t) => {
  const [page] = await pagesOf(pagesPdf({ content }));
  t.match(page, { width: 612, height: 792 });
  t.strictSame(
    page.blocks.map(({ kind }) => kind),
    ["heading", "paragraph", "item", "item", "table", "code"],
  );
  t.match(page.blocks[0], { level: 1, text: "Quay Élan, jetty by jetty", spans: [{ bold: true }] });
  t.equal(page.blocks[1].text, prose(3).join(" "));
  const table = page.blocks[4];
  t.strictSame(
    table.rows.map((row) => row.map(({ text }) => text)),
    rows,
  );
  t.match(table.rows, [[{ header: true, rowSpan: 1, colSpan: 1 }], [{ header: false }]]);
  t.equal(table.text, rows.map((row) => row.join("\t")).join("\n"));
  t.equal(page.text, (await extractPdf(pagesPdf({ content }), { mode: "text" })).text, "the text is as without them");
});

t.test("they come only when asked for, and alike from a stream", async (t) => {
  using document = await openPdf(pagesPdf({ content }));
  t.strictSame(Object.keys((await document.extract({ mode: "text" })).pages[0]), ["page", "text"]);
  const { value } = await document.stream({ mode: "text", blocks: true }).next();
  t.strictSame(value, (await document.extract({ mode: "text", blocks: true })).pages[0]);
});

t.test("spans have links and hidden text, and running headers are told apart", async (t) => {
  const link = "/Annots [<< /Subtype /Link /Rect [70 495 105 512] /A << /S /URI /URI (https://x.invalid/a) >> >>]";
  const page = (seed) => ({
    content: `${showText("Harbour report", 72, 760, 9)}${body(650, seed)}${showText("Charts here", 72, 500)}1 g ${showText("unseen", 72, 400)}`,
    entries: link,
  });
  for (const { blocks } of await pagesOf(pagesPdf(page(0), page(1)))) {
    t.match(blocks[0], { kind: "running", text: "Harbour report" });
    t.strictSame(blocks[2].spans, [{ text: "Charts", href: "https://x.invalid/a" }, { text: " here" }]);
    t.strictSame(blocks[3].spans, [{ text: "unseen", hidden: true }]);
  }
});

/** The dark pixels of a page as it is shown, as points. */
function inkOf(document) {
  const scale = 2;
  const { width, height, rgba } = document.page(1).render({ scale });
  const points = [];
  for (let pixel = 0; pixel < width * height; pixel++) {
    if (rgba[pixel * 4] < 128)
      points.push([((pixel % width) + 0.5) / scale, (Math.floor(pixel / width) + 0.5) / scale]);
  }
  return points;
}

const holds = ({ x, y, width, height }, [across, down]) =>
  across >= x && across <= x + width && down >= y && down <= y + height;

/** No ink lies outside the boxes, and none of them is much larger than its ink. */
function fitsInk(t, boxes, ink, slackPoints) {
  t.equal(ink.filter((point) => !boxes.some((box) => holds(box, point))).length, 0, "all the ink is in a box");
  for (const box of boxes) {
    const own = ink.filter((point) => holds(box, point));
    const extent = (axis) =>
      Math.max(...own.map((point) => point[axis])) - Math.min(...own.map((point) => point[axis]));
    t.ok(box.width - extent(0) < slackPoints && box.height - extent(1) < slackPoints, "the box is snug", { box });
  }
}

const views = ["", "/Rotate 90", "/Rotate 180", "/CropBox [40 300 580 750]", "/Rotate 270 /CropBox [40 300 580 750]"];

for (const entries of views) {
  t.test(`each block's box holds its ink: ${entries || "upright"}`, async (t) => {
    using document = await openPdf(pagesPdf({ content, entries }));
    const [{ blocks, width, height }] = (await document.extract({ mode: "text", blocks: true })).pages;
    t.strictSame([width, height], [document.page(1).width, document.page(1).height]);
    fitsInk(
      t,
      blocks.flatMap(({ boxes }) => boxes),
      inkOf(document),
      14,
    );
  });

  // PDFium puts the pieces of a line that is shown upside down in the wrong order.
  if (entries === "/Rotate 180") continue;
  t.test(`a hit's boxes hold its words, line by line: ${entries || "upright"}`, async (t) => {
    // All but the match is drawn in a grey that is too light to count as ink.
    const [light, dark] = ["0.7 g ", "0 g "];
    const first = `BT /F1 12 Tf 72 600 Td ${light}(The ferry leaves the ) Tj ${dark}(grey inter-) Tj ET\n`;
    const second = `BT /F1 12 Tf 72 585 Td (national quay) Tj ${light}( at noon) Tj ET\n`;
    using document = await openPdf(pagesPdf({ content: first + second, entries }));
    const [{ boxes }] = (await document.search("grey international quay")).hits;
    t.equal(boxes.length, 2);
    fitsInk(t, boxes, inkOf(document), 8);
  });
}

t.test("a ruled table's cells each hold their own text", async (t) => {
  const table = cells(rows, [80, 200, 300], 500).join("") + grid([72, 190, 290, 400], [513, 495, 477, 459]);
  const [{ blocks }] = await pagesOf(pagesPdf({ content: table }));
  for (const [top, row] of blocks[0].rows.entries()) {
    for (const [left, { box }] of row.entries()) {
      t.ok(holds(box, [[84, 204, 304][left], 792 - 503 + 18 * top]), `row ${top}, column ${left}`, { box });
    }
  }
});

t.test("a paragraph that runs on into the next column has a box in each", async (t) => {
  const words = prose(12).join(" ").toLowerCase().replace(/[.,]/g, "");
  const lines = words.match(/\S.{34,44}(?= )/g).slice(0, 20);
  using document = await openPdf(
    pagesPdf({ content: showLines(lines.slice(0, 10), 60, 700) + showLines(lines.slice(10), 330, 700) }),
  );
  const [{ blocks }] = (await document.extract({ mode: "text", blocks: true })).pages;
  t.match(blocks, [{ kind: "paragraph", boxes: { length: 2 } }]);
  fitsInk(t, blocks[0].boxes, inkOf(document), 8);
});

t.test("Markdown does not depend on the number of workers", async (t) => {
  // The body's type changes after page 24, so whether 14 points is a heading depends on the pages weighed with it.
  const page = (size, lines) => ({
    content: showText("Harbour fees", 72, 680, 14) + showLines(prose(lines), 20, 640, size),
  });
  const pdf = pagesPdf(...Array(24).fill(page(10, 3)), ...Array(16).fill(page(14, 20)));
  const texts = [];
  for (const workers of [1, 10]) {
    await using engine = await createEngine({ workers });
    texts.push((await engine.extract(pdf, { mode: "text", format: "markdown", maxPages: 40 })).text);
  }
  t.match(texts[0], /^# Harbour fees/);
  t.equal(texts[1], texts[0]);
});
