import t from "tap";
import { fileOf } from "../fidelity/page-of.js";
import { pagesPdf } from "../support/documents.js";
import { showLines, showText } from "../support/pdf-writer.js";
import { mappedPage } from "../support/scripts.js";
import { body, extractMarkdown, markdownOf } from "./pages.js";

const column = (name, x, count = 4) =>
  Array.from({ length: count }, (_, n) => showText(`${name}${n + 1} salt and rope go north`, x, 700 - 14 * n, 10));
const across = (...columns) => columns[0].flatMap((_, n) => columns.map((lines) => lines[n] ?? "")).join("");
const marksOf = (text) => text.match(/\b[A-Z]+\d\b/g).join(" ");

t.test("columns are read one after the other", async (t) => {
  const [left, middle, right] = [column("L", 72), column("M", 240), column("R", 410)];
  const two = "L1 L2 L3 L4 R1 R2 R3 R4";
  t.equal(marksOf(await markdownOf([...left, ...right].join(""))), two, "drawn so");
  t.equal(marksOf(await markdownOf(across(left, right))), two, "drawn across");
  t.equal(marksOf(await markdownOf([...right, ...left].join(""))), two, "drawn right first");
  const wide = (mark, y) => showText(`${mark} ${"runs over all of the columns ".repeat(3)}`, 72, y);
  t.equal(
    marksOf(await markdownOf(wide("END1", 620) + across(left, middle, right) + wide("TOP1", 730))),
    "TOP1 L1 L2 L3 L4 M1 M2 M3 M4 R1 R2 R3 R4 END1",
  );
});

t.test("a sidebar does not cut into the text beside it", async (t) => {
  const sidebar = showLines(["S1 Hours", "S2 Fees", "S3 Maps"], 420, 695, 8);
  t.equal(marksOf(await markdownOf(sidebar + column("L", 72, 5).join(""))), "L1 L2 L3 L4 L5 S1 S2 S3");
});

t.test("line numbers stay out of the prose", async (t) => {
  const line = (n) =>
    showText(`${n}`, 40, 700 - 14 * n) + showText(`and so W${n} the carts go north with salt`, 72, 700 - 14 * n);
  t.match(await markdownOf([1, 2, 3, 4, 5, 6, 7, 8].map(line).join("")), /^1\s2\s[\d\s]+and so W1 [a-z ]+ W2 /);
});

t.test("turned pages and turned text", async (t) => {
  const content = `0 1 -1 0 750 0 cm\n${across(column("L", 72), column("R", 300))}`;
  const { text } = await extractMarkdown(pagesPdf({ content, entries: "/Rotate 90" }));
  t.equal(marksOf(text), "L1 L2 L3 L4 R1 R2 R3 R4");
  const stamp = `q 0 1 -1 0 40 650 cm ${showText("STAMP1 in the margin", 0, 0)} Q\n`;
  t.match(await markdownOf(stamp + body(700)), /gate\.\n\nSTAMP1 in the margin$/);
});

t.test("a right-to-left page starts with its right column", async (t) => {
  const line = (n) => `L${n} ${"םולש ".repeat(4)}     R${n} ${"םלוע ".repeat(4)}`;
  const { text } = await extractMarkdown(fileOf((writer) => mappedPage(writer, [1, 2, 3, 4].map(line))));
  t.equal(marksOf(text), "R1 R2 R3 R4 L1 L2 L3 L4");
});

t.test("a value that is drawn later stays beside its label", async (t) => {
  const content = showLines(["Name:", "Port of call:"]) + showLines(["Gull", "Aldham"], 150);
  t.match(await markdownOf(content), /^Name: +Gull\nPort of call: +Aldham$/);
});

t.test("a footnote follows the paragraph that cites it", async (t) => {
  const raised = (size, before, after) =>
    `/F1 ${size} Tf (${before}) Tj /F1 6 Tf 4 Ts (1) Tj 0 Ts /F1 ${size} Tf (${after}) Tj ET\n`;
  const content = `BT 72 700 Td ${raised(11, "Fees are fixed.", "")}${body(660)}BT 72 90 Td ${raised(8, "", " By the warden.")}`;
  t.match(await markdownOf(content), /^Fees are fixed\.<sup>1<\/sup>\n\n<sup>1<\/sup> By the warden\.\n\nThe harbour/);
});

t.test("a figure does not cut a sentence in two", async (t) => {
  const start = showLines([
    "The clerk counts every crate that leaves the ship, and",
    "then he writes the total into the ledger, which the",
  ]);
  const text = await markdownOf(
    start + showText("Figure 1: The quay", 72, 560, 9) + showText("warden signs.", 72, 520),
  );
  t.match(text, /which the warden signs\.\n\nFigure 1: The quay$/);
});
