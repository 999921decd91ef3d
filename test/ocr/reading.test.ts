import { createHash } from "node:crypto";
import { createEngine } from "pdf-pincer";
import t from "tap";
import { prose, scanPage, scanPdf } from "../support/documents.js";
import { PdfWriter, showLines, showText } from "../support/pdf-writer.js";
import { photograph, scanned, scannedProse } from "../support/scans.js";

const engine = await createEngine();
t.teardown(() => engine.destroy());
const read = async (pdf, options = {}) => (await engine.extract(pdf, { mode: "text", ocr: true, ...options })).pages[0];
const words = (text) => text.split(/\s+/).join(" ");

/** Turns the content anticlockwise about the middle of the page. */
function turned(content, degrees) {
  const [cos, sin] = [Math.cos, Math.sin].map((ratio) => ratio((degrees * Math.PI) / 180).toFixed(5));
  return `1 0 0 1 306 396 cm ${cos} ${sin} ${-sin} ${cos} 0 0 cm 1 0 0 1 -306 -396 cm ${content}`;
}

t.test("a scan is read only if asked, and says so", async (t) => {
  const pdf = await scannedProse();
  t.match(await read(pdf, { ocr: false }), { text: /^$/, ocr: undefined });
  const { pages, notices } = await engine.extract(pdf, { mode: "text", ocr: true });
  t.equal(words(pages[0].text), prose(5).join(" "));
  t.equal(pages[0].ocr.language, "eng");
  t.ok(pages[0].ocr.confidence > 0.98);
  t.same(notices, ["Text on page 1 was read by OCR, and may hold errors."]);
});

for (const [degrees, quarterTurns] of [
  [3, undefined],
  [90, 1],
  [178, 2],
  [270, 3],
]) {
  t.test(`a page turned by ${degrees} degrees`, async (t) => {
    const page = await read(await scanned(turned(showLines(prose(5), 90, 500), degrees)));
    t.equal(words(page.text), prose(5).join(" "));
    t.equal(page.ocr.quarterTurns, quarterTurns);
  });
}

t.test("a hit's box lies on the word, on a skewed page too", async (t) => {
  const content = turned(showLines(prose(5)) + showText("Lighthouse", 400, 200), -4);
  const writer = new PdfWriter();
  writer.page({ content });
  const boxIn = async (pdf) => {
    using document = await engine.open(pdf);
    return (await document.search("lighthouse", { ocr: true })).hits[0].boxes[0];
  };
  const [drawn, found] = [await boxIn(writer.finish()), await boxIn(await scanned(content))];
  for (const side of ["x", "y", "width", "height"]) t.ok(Math.abs(drawn[side] - found[side]) < 5, side);
});

t.test("columns are read one after the other", async (t) => {
  const column = (seed) => prose(12, seed).map((line) => line.split(" ").slice(0, 7).join(" "));
  const page = await read(await scanned(showLines(column(0), 60) + showLines(column(2), 330)));
  t.equal(words(page.text), [...column(0), ...column(2)].join(" "));
});

t.test("a heading and a ruled table keep their form, with signs and empty cells", async (t) => {
  const rows = [
    ["Cargo", "Weight", "Change"],
    ["Grain", "1,204.50", "-3.75"],
    ["Timber", "87.05", "\x97"],
    ["Salt", "7", "(12.40)"],
  ];
  const cells = rows.flatMap((row, y) => row.map((cell, x) => showText(cell, 80 + 130 * x, 566 - 22 * y, 10)));
  const boxes = rows.flatMap((row, y) => row.map((_, x) => `${72 + 130 * x} ${560 - 22 * y} 130 22 re S\n`));
  const content = showText("Harbour accounts", 72, 740, 20, "F2") + showLines(prose(5), 72, 700);
  const { text } = await read(await scanned(content + cells.join("") + boxes.join("")), { format: "markdown" });
  t.match(text, /^# Harbour accounts\n/);
  t.match(text, "| Grain | 1,204.50 | -3.75 |\n| Timber | 87.05 | — |\n| Salt | 7 | (12.40) |");
});

t.test("raised digits and struck words are not read into a number", async (t) => {
  const raised =
    "BT /F1 12 Tf 72 600 Td (The tank holds 10) Tj /F1 8 Tf 4.5 Ts (6) Tj /F1 12 Tf 0 Ts ( litres) Tj ET\n";
  const struck = `${showText("Pay within thirty days", 72, 570, 12)}0.6 w 128 573.5 m 156 573.5 l S`;
  const { text } = await read(await scanned(showLines(prose(5)) + raised + struck));
  t.match(text, "holds 10⁶ litres");
  t.match(text, "within ~~thirty~~ days");
});

t.test("the joined crossbars of 44 are no line through it", async (t) => {
  const tight = "BT /F1 11 Tf 72 600 Td [(It cost 67,4) 70 (42 pounds)] TJ ET";
  t.match((await read(await scanned(showLines(prose(5)) + tight))).text, "It cost 67,442 pounds");
});

t.test("text that runs up the margin of an upright page", async (t) => {
  const margin = `q 0 1 -1 0 40 300 cm ${showText("Filed with the harbour office in March", 0, 0)}Q`;
  const page = await read(await scanned(showLines(prose(5)) + margin));
  t.equal(words(page.text), `${prose(5).join(" ")} Filed with the harbour office in March`);
});

t.test("light type on a dark band", async (t) => {
  const band = `0.15 g 60 590 480 34 re f 1 g ${showText("Notice to all skippers", 72, 602, 14)}`;
  t.match((await read(await scanned(showLines(prose(5)) + band))).text, /quay\.\s+Notice to all skippers$/);
});

t.test("a very large bold title, dark or light, though not a chart's bars", async (t) => {
  const title = showText("Harbour", 30, 560, 140, "F2") + showText("Dues for the coming year", 56, 500, 16);
  for (const ground of ["", "0.1 g 0 0 612 792 re f 1 g"]) {
    t.equal(words((await read(await scanned(`${ground} ${title}`))).text), "Harbour Dues for the coming year");
  }
  const bars = [70, 50, 80, 60, 75].map((height, index) => `${100 + index * 40} 400 22 ${height} re f`).join(" ");
  t.equal(
    words((await read(await scanned(`${bars} ${showText("Tonnage by month", 100, 500)}`))).text),
    "Tonnage by month",
  );
});

t.test("a picture of text joins the page's own text, which is not doubled", async (t) => {
  const writer = new PdfWriter();
  writer.page(scanPage(writer, await photograph(showText("Total due 2,915.60 pounds", 72, 400)), showLines(prose(5))));
  const page = await read(writer.finish());
  t.equal(words(page.text), `${prose(5).join(" ")} Total due 2,915.60 pounds`);
  t.ok(page.ocr);
});

t.test("garbled text is replaced by what the page shows", async (t) => {
  const writer = new PdfWriter();
  const map = writer.stream("begincmap 1 beginbfrange <21> <7e> <e021> endbfrange endcmap");
  const fonts = `/F5 << /Type /Font /Subtype /Type1 /BaseFont /Helvetica /ToUnicode ${map} >>`;
  writer.page({ fonts, content: showLines(prose(5)).replaceAll("/F1", "/F5") });
  const page = await read(writer.finish(), { inspect: true });
  t.equal(page.needsImage, "garbled");
  t.equal(words(page.text), prose(5).join(" "));
});

t.test("a script with no model is reported, with the way to add one", async (t) => {
  const fonts = "/F5 << /Type /Font /Subtype /Type1 /BaseFont /Symbol >>";
  const greek = await photograph({ fonts, content: showLines(prose(10)).replaceAll("/F1", "/F5") });
  const writer = new PdfWriter();
  writer.page(scanPage(writer, greek));
  const { pages, notices } = await engine.extract(writer.finish(), { mode: "text", ocr: true });
  t.match(pages[0], { text: /^$/, ocr: undefined, ocrUnread: "illegible", needsImage: "scan" });
  t.match(notices, [/could not read the writing on page 1.*ocrDataDir/]);
});

t.test("shapes and grain give no text", async (t) => {
  const grain = createHash("shake128", { outputLength: 850 * 1100 }).digest();
  const writer = new PdfWriter();
  writer.page(scanPage(writer, { width: 850, height: 1100, grey: grain }));
  for (const pdf of [writer.finish(), scanPdf()]) {
    t.match(await read(pdf), { text: /^$/, ocr: undefined, ocrUnread: /no_text|illegible/ });
  }
});
