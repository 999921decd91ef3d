import t from "tap";
import { hasLostGlyphs } from "../../lib/engine/pages/lost-glyphs.js";
import { showLines, showText } from "../support/pdf-writer.js";
import { blockFont, blocksFor, letterBlock, misnamingFont, toUnicode } from "./fonts.js";
import { mixedLine, readAll, readsAs } from "./reading.js";

/** In WinAnsi. It is as wide as a minus. */
const enDash = "\x96";

const signed =
  (shown, meant, font = "Helvetica") =>
  (writer) => ({
    fonts: misnamingFont(writer, { [shown]: meant }, font),
    content: mixedLine([
      ["F1", "The level is "],
      ["M", shown],
      ["F1", "0.42 today"],
    ]),
  });

t.test("a minus is read whatever its font's map calls it", async (t) => {
  for (const meant of ["\x02", "\x03", "\x01", "\0", "\ufffd", "\ue123", "2", "K"]) {
    await readsAs(t, signed(enDash, meant), "The level is −0.42 today");
  }
  await readsAs(t, signed("-", "2", "Symbol"), "The level is −0.42 today");
  await readsAs(t, signed("-", "\u00ad"), "The level is -0.42 today");
});

t.test("any other misnamed sign is never passed on as a digit, and its page needs an image", async (t) => {
  await readsAs(t, signed("\xb1", "\x02"), "The level is \ufffd0.42 today", "garbled");
  await readsAs(t, signed("=", "5"), "The level is \ufffd0.42 today", "garbled");
  const both = (writer) => ({
    fonts: misnamingFont(writer, { [enDash]: "2", "\xb1": "6" }),
    content: mixedLine([
      ["F1", "Offset "],
      ["M", enDash],
      ["F1", "14 cm "],
      ["M", "\xb1"],
      ["F1", "3 cm"],
    ]),
  });
  await readsAs(t, both, "Offset −14 cm \ufffd3 cm", "garbled");
});

t.test("true digits in a font of their own, and a soft hyphen without ink, are left alone", async (t) => {
  await readsAs(t, signed("7", "7"), "The level is 70.42 today");
  const { text } = await readAll((writer) => ({
    fonts: misnamingFont(writer, { " ": "\u00ad" }),
    content: mixedLine([["M", "har bour"]]),
  }));
  t.equal(text, "har\u00adbour");
});

t.test("a decimal point that is called a space, and quotes that are called controls, are kept", async (t) => {
  const page = (meanings, text) => (writer) => ({
    fonts: misnamingFont(writer, meanings),
    content: mixedLine([["M", text]]),
  });
  await readsAs(t, page({ ".": " " }, "Pay 12.50 now"), "Pay 12.50 now");
  await readsAs(t, page({ "\x93": "\x93", "\x94": "\x94" }, "The \x93Morgan\x94 sailed"), "The “Morgan” sailed");
});

t.test("the Symbol font's codes are mapped, from the private use area or from Latin", async (t) => {
  for (const offset of [0xf000, 0]) {
    const meanings = Object.fromEntries(
      [..."\xa3m"].map((code) => [code, String.fromCharCode(offset + code.charCodeAt(0))]),
    );
    const content = mixedLine([
      ["F1", "Copper "],
      ["M", "\xa3"],
      ["F1", " 40 "],
      ["M", "m"],
      ["F1", "g a litre"],
    ]);
    await readsAs(
      t,
      (writer) => ({ fonts: misnamingFont(writer, meanings, "Symbol"), content }),
      "Copper ≤ 40 µg a litre",
    );
  }
});

t.test("the font that LibreOffice puts in place of Symbol and Wingdings is told by its shapes", async (t) => {
  const glyphs = { a: { advance: 790, ink: [110, 0, 690, 580] }, b: { advance: 890, ink: [80, 0, 860, 760] } };
  const page = (writer) => ({
    fonts: blockFont(
      writer,
      glyphs,
      1,
      `/BaseFont /BAAAAA+OpenSymbol ${toUnicode(writer, { a: "\uf0a3", b: "\uf0fe" })}`,
    ),
    content: mixedLine([
      ["T", "b"],
      ["F1", " Copper "],
      ["T", "a"],
      ["F1", " 40"],
    ]),
  });
  await readsAs(t, page, "☑ Copper ≤ 40");
});

t.test("dingbats' boxes and ticks are kept, and only their bullets make a list", async (t) => {
  const list = (font, first, second) => (writer) => ({
    fonts: misnamingFont(writer, { o: first, n: second }, font),
    content:
      mixedLine([
        ["M", "o"],
        ["F1", " Shore power"],
      ]) +
      mixedLine(
        [
          ["M", "n"],
          ["F1", " Fresh water"],
        ],
        585,
      ),
  });
  await readsAs(t, list("Wingdings-Regular", "\uf0a8", "\uf0fe"), "☐ Shore power\n☑ Fresh water");
  await readsAs(t, list("Wingdings", "o", "þ"), "☐ Shore power\n☑ Fresh water");
  await readsAs(t, list("Wingdings2", "\uf0a3", "\uf052"), "☐ Shore power\n☑ Fresh water");
  await readsAs(t, list("ZapfDingbats", "\uf038", "4"), "✘ Shore power\n✔ Fresh water");
  const bullets = await readAll(list("Wingdings", "\uf0a7", "\uf0d8"));
  t.equal(bullets.text, "▪ Shore power\r\n➢ Fresh water");
  t.equal(bullets.markdown, "- Shore power\n- Fresh water");
});

t.test("digits that have no characters make the page need an image", async (t) => {
  const page = (writer) => ({
    fonts: blockFont(writer, blocksFor("abc."), 1, toUnicode(writer, { a: "\0", b: "\0", c: "\0", ".": "." })),
    content: mixedLine([
      ["F1", "Total due: "],
      ["T", "ab.ca"],
    ]),
  });
  await readsAs(t, page, "Total due: \ufffd\ufffd.\ufffd\ufffd", "garbled");
});

t.test("TeX's fonts without a map keep their ligatures and their minus", async (t) => {
  const glyphs = { ...blocksFor("nal5"), "\x0c": letterBlock, "\0": { advance: 780, ink: [80, 230, 690, 270] } };
  const content = mixedLine([
    ["F1", "The "],
    ["T", "\x0cnal"],
    ["F1", " level is "],
    ["T", "\x005"],
  ]);
  await readsAs(t, (writer) => ({ fonts: blockFont(writer, glyphs), content }), "The final level is −5");
});

t.test("an unknown bullet is no reason for an image", async (t) => {
  const glyphs = { "\x01": { advance: 400, ink: [50, 150, 350, 450] }, "\x04": letterBlock };
  const read = await readAll((writer) => ({
    fonts: blockFont(writer, glyphs),
    content:
      mixedLine([
        ["T", "\x01"],
        ["F1", " Ropes"],
      ]) +
      mixedLine(
        [
          ["T", "\x04"],
          ["F1", " Fenders"],
        ],
        585,
      ),
  }));
  t.match(read, { text: "• Ropes\r\n\ufffd Fenders", needsImage: undefined });
});

t.test("a ligature that is named by another letter makes the page need an image", async (t) => {
  const content = showLines(["The meeOng voted on the moOon from the staOon."], 72, 600);
  t.equal((await readAll(() => ({ content }))).needsImage, "garbled");
  for (const spoilt of [
    "na5onal and interna5onal ra5ng",
    "beUer wriUen",
    "de®ned as speci®ed",
    "the irst ield",
    "वह िकसान िदन",
  ]) {
    t.ok(hasLostGlyphs(spoilt), spoilt);
  }
  for (const sound of [
    "getOption(isOpen, hasOne, toJSon)",
    "an iPhone, an eBook, a McDonald",
    "Acme® lids",
    "वह किसान",
  ]) {
    t.notOk(hasLostGlyphs(sound), sound);
  }
});

t.test("a Type 3 font that draws far smaller than its size keeps its double letters", async (t) => {
  const text = "Bill 1100.00 to account 440055, all 1 1 of it";
  const glyphs = { ...blocksFor(text), " ": { advance: 300, ink: [0, 0, 0, 0] } };
  for (const size of [80, 1000]) {
    const page = (writer) => ({
      fonts: blockFont(writer, glyphs, 10 / size),
      content: showText(text, 72, 600, size, "T"),
    });
    await readsAs(t, page, text);
  }
  const overprinted = await readAll((writer) => ({
    fonts: blockFont(writer, glyphs, 1 / 8),
    content: "BT /T 80 Tf 72 600 Td [(1) 62 (1) (0) 62 (0) (0) 62 (0)] TJ ET",
  }));
  t.equal(overprinted.text, "100", "but not those that are drawn twice in one place");
});

t.test("replacement text keeps its characters beyond U+FFFF", async (t) => {
  const replaced = (text, drawn) =>
    `/Span << /ActualText <FEFF${Buffer.from(text, "utf16le").swap16().toString("hex")}> >> BDC (${drawn}) Tj EMC`;
  const content = `BT /F1 11 Tf 72 600 Td (Signed by ) Tj ${replaced("𠮷田é!", "abcd")} ( for ) Tj ${replaced("𝟓", "5")} ( crates) Tj ET\n`;
  await readsAs(t, () => ({ content }), "Signed by 𠮷田é! for 𝟓 crates");
});
