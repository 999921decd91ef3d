// Work that grew with the square of these counts would run into the engine's limit of time on a page.
import t from "tap";
import { pagesPdf } from "../support/documents.js";
import { extremePdf, wordy } from "../support/extreme.js";
import { showText } from "../support/pdf-writer.js";
import { extractMarkdown, rule } from "./pages.js";

const repeat = (count, make) => Array.from({ length: count }, (_, n) => make(n)).join("");
const count = (text, pattern) => text.match(pattern).length;
const markdownOf = async (content) => (await extractMarkdown(pagesPdf({ content, size: [14_000, 14_000] }))).text;

t.test("30,000 cells are a table, and 100,000 come as lines", async (t) => {
  const row = (r) =>
    `BT /F1 8 Tf 20 ${20 + 12 * r} Td [${repeat(100, (c) => `(${1000 + ((r + c) % 900)}) -3000`)}] TJ ET\n`;
  t.equal(count(await markdownOf(repeat(300, row)), /\| \d{4} /g), 30_000);
  t.equal(count(await markdownOf(repeat(1000, row)), /\b\d{4}\b/g), 100_000);
});

t.test("100,000 rules that all cross", async (t) => {
  const rules = repeat(50_000, (n) => rule(n / 4, 0, n / 4, 14_000) + rule(0, n / 4, 14_000, n / 4));
  t.equal(count(await markdownOf(rules + repeat(500, (n) => showText("word", 27 * n, 27 * n))), /word/g), 500);
});

t.test("a page too large to send twice comes as its escaped lines", async (t) => {
  const pdf = extremePdf(wordy(4_000_000, "many <words> "));
  const [markdown, plain] = await Promise.all([extractMarkdown(pdf), extractMarkdown(pdf, { format: "text" })]);
  t.equal(count(markdown.text, /\\<words>/g), count(plain.text, /<words>/g));
});
