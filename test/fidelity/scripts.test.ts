import { createEngine } from "pdf-pincer";
import t from "tap";
import { pagesPdf } from "../support/documents.js";
import { showText } from "../support/pdf-writer.js";
import { mappedPage, unembeddedJapanesePage } from "../support/scripts.js";
import { linesOf } from "./page-of.js";

/** Parts in reading order, as they stand on the page from left to right. */
const drawn = (...parts) =>
  parts
    .toReversed()
    .map((part) => (/[\u0590-\u06ff]/.test(part) ? [...part].reverse().join("") : part))
    .join("");
const read = (...lines) => linesOf((writer) => mappedPage(writer, lines));

t.test("right-to-left lines read in logical order, with numbers and Latin words in place", async (t) => {
  t.same(await read(drawn("המחיר עלה בשנת ", "2024", " מאוד")), ["המחיר עלה בשנת 2024 מאוד"]);
  t.same(await read(drawn("نكتب البرامج بلغة ", "Visual Basic", " كل يوم")), ["نكتب البرامج بلغة Visual Basic كل يوم"]);
  t.same(await read(drawn("ירידה של ", "-4.5%", " השנה")), ["ירידה של -4.5% השנה"]);
  t.same(await read(`the greeting ${drawn("בוקר טוב")} means good morning`), [
    "the greeting בוקר טוב means good morning",
  ]);
});

t.test("brackets face the right way however the producer mapped them", async (t) => {
  t.same(await read(drawn("מחיר (ללא מס) היום")), ["מחיר (ללא מס) היום"]);
  t.same(await read(drawn("מחיר )ללא מס( היום")), ["מחיר (ללא מס) היום"]);
});

t.test("a ligature keeps its letters in order", async (t) => {
  t.same(await read(["م", "لا", "س"], ["م", "\ufefb", "س"], ["ر", "ا", "لح", "ا"]), ["سلام", "سلام", "الحار"]);
});

t.test("in a right-to-left table, a heading of numbers runs the way its rows do", async (t) => {
  const lines = await read(
    drawn("2020", "  ", "2021", "  ", "2022"),
    drawn("הכנסות החברה", "  ", "10", "  ", "20", "  ", "30"),
  );
  t.same(lines, ["2020 2021 2022", "הכנסות החברה 10 20 30"]);
});

t.test("CJK text in a font that nobody has is still read, and its image is flagged", async (t) => {
  const engine = await createEngine({ fontDirs: [] });
  t.teardown(() => engine.destroy());
  const result = await engine.extract(pagesPdf(unembeddedJapanesePage("請求書の合計")));
  t.equal(result.text, "請求書の合計");
  t.equal(result.pages[0].missingGlyphs, true);
  t.equal((await engine.extract(pagesPdf({ content: showText("Latin") }))).pages[0].missingGlyphs, undefined);
});

t.test("overprinted text is read once, and true double letters stay", async (t) => {
  const twice = (glyph, index) =>
    showText(glyph, 72 + index * 6, 700, 10, "F4") + showText(glyph, 72.9 + index * 6, 700, 10, "F4");
  t.same(await linesOf(() => ({ content: [..."Balloon"].map(twice).join("") })), ["Balloon"]);
  const words = ["one", "two", "three", "four", "five", "six", "seven"].map((word) => `Line ${word}`);
  const block = (shift) => words.map((line, row) => showText(line, 72 + shift, 700 - row * 14)).join("");
  t.same(await linesOf(() => ({ content: block(0) + block(0.3) })), words);
  const honest = ["bookkeeper aabbcc 112233", "again again", "again again"];
  t.same(
    await linesOf(() => ({ content: honest.map((line, row) => showText(line, 72, 700 - row * 14)).join("") })),
    honest,
  );
});
