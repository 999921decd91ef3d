import fc from "fast-check";
import { extractPdf } from "pdf-pincer";
import t from "tap";
import { fileOf, linesOf } from "../fidelity/page-of.js";
import { showLines, showText, utf16Hex } from "../support/pdf-writer.js";
import { blockFont, letterBlock, misnamingFont, toUnicode } from "./fonts.js";
import { glyphByGlyph, readAll, readsAs } from "./reading.js";

const shows = (content) => () => ({ content });

t.test("a table that is drawn glyph by glyph reads in words and rows", async (t) => {
  const rows = Array.from({ length: 20 }, (_, row) => [`Slip-a ${row + 1}`, `${100 + row * 7}`, `${900 - row * 3}`]);
  const content = rows
    .flatMap((cells, row) =>
      cells.map((cell, column) => glyphByGlyph(cell, { x: 72 + column * 200, y: 700 - row * 12 })),
    )
    .join("");
  t.same(
    await linesOf(shows(content)),
    rows.map((cells) => cells.join(" ")),
  );
  const { text } = await extractPdf(fileOf(shows(content)), { mode: "text", format: "markdown" });
  t.match(text, "| Slip-a 2 | 107 | 897 |");
});

t.test("so does a line that runs up the page", async (t) => {
  const content = `q 0 1 -1 0 700 100 cm ${glyphByGlyph("Depth at 12.5 metres")} Q`;
  t.equal((await readAll(shows(content))).text, "Depth at 12.5 metres");
});

t.test("widely spaced letters are words", async (t) => {
  for (const letterGap of [0.18, 0.3, 0.55]) {
    for (const text of ["HARBOUR MASTER REPORT 2031", "Moorings", "1,250.00"]) {
      await readsAs(t, shows(glyphByGlyph(text, { letterGap })), text);
    }
  }
  const adjusted = `BT /F1 11 Tf 72 600 Td [(It is) -500 ${[..."forbidden"].map((letter) => `(${letter})`).join(" -220 ")} -500 (to fish)] TJ ET`;
  await readsAs(t, shows(adjusted), "It is forbidden to fish");
});

t.test("single letters and digits with spaces between them stay apart", async (t) => {
  for (const text of [
    "A B C D E",
    "1 2 3 4 5",
    "S M T W T F S",
    "a + b = c - e",
    "I am a cat",
    "Grades B D A C were given",
  ]) {
    t.equal((await readAll(shows(glyphByGlyph(text, { space: 0.28 })))).text, text);
  }
  t.equal((await readAll(shows(glyphByGlyph("B D A C", { space: 0.28, drawsSpaces: true })))).text, "B D A C");
  t.equal((await readAll(shows(showText("B D A C E", 72, 600)))).text, "B D A C E");
});

t.test("tightly set words are parted, and a short line follows the rest of its page", async (t) => {
  const lines = ["Each boat pays its dues before May", "or leaves"];
  for (const space of [0.09, 0.13]) {
    const content = lines.map((line, row) => glyphByGlyph(line, { space, y: 600 - row * 12 })).join("");
    await readsAs(t, shows(content), lines.join("\n"));
  }
});

t.test("kerning in a long word is no space", async (t) => {
  const content = "BT /F1 11 Tf 72 600 Td [(Die Hafen) -80 (meister) -80 (dienst) -80 (stelle ist in der Stadt)] TJ ET";
  await readsAs(t, shows(content), "Die Hafenmeisterdienststelle ist in der Stadt");
});

t.test("ordinary words come out as they were set, however they are drawn", async (t) => {
  const word = fc.constantFrom("a", "I", "to", "the", "quay", "7", "12", "1,250.00", "harbourmasters", "B", "x");
  const setting = fc.record({ size: fc.integer({ min: 6, max: 14 }), space: fc.constantFrom(0.25, 0.33, 0.6) });
  const reads = async (words, options) => {
    const text = ["Pay", ...words, "now"].join(" ");
    const lines = await linesOf(shows(glyphByGlyph(text, { ...options, x: 10 })));
    return lines.join("\n") === text;
  };
  await t.resolves(
    fc.assert(fc.asyncProperty(fc.array(word, { maxLength: 6 }), setting, reads), { seed: 1, numRuns: 60 }),
  );
});

t.test("an accent that is drawn by itself joins its letter", async (t) => {
  const before =
    "BT /F1 11 Tf 72 600 Td [(march) -112 <b4> 444 (e, Br) -112 <a8> 444 (ucke, gar) -84 <b8> 417 (con, ) -112 (`) 444 (a)] TJ ET";
  await readsAs(t, shows(before), "marché, Brücke, garçon, à");
  const sameWidth = "BT /F4 11 Tf 72 600 Td [(caf) <b4> 600 (e)] TJ ET";
  t.equal((await readAll(shows(sameWidth))).text, "café");
  const raisedAfterwards = showText("Ecole du port", 72, 600) + showText("\xb4", 73.8, 602.2);
  await readsAs(t, shows(raisedAfterwards), "École du port");
  const plain = "it\xb4s `quoted`, a^b and ~home";
  t.equal((await readAll(shows(showText(plain, 72, 600)))).text, plain);
});

/** Each glyph by itself, and each syllable of several glyphs under the text that it spells, as browsers write them. */
function syllables(writer, parts, plain) {
  const mark = { advance: 0, ink: [-350, 750, -100, 950] };
  const space = { advance: 300, ink: [0, 0, 0, 0] };
  const fonts = blockFont(
    writer,
    { b: letterBlock, p: letterBlock, m: mark, " ": space },
    1,
    toUnicode(writer, { p: plain, " ": " " }),
  );
  let x = 72;
  const draw = (glyph) => {
    // A mark's origin lies a hair past the next letter's, which makes PDFium sort it after that letter.
    const content = showText(glyph, glyph === "m" ? x + 0.05 : x, 600, 12, "T");
    x += { m: 0, " ": 3.6 }[glyph] ?? 6;
    return content;
  };
  const content = parts.map(([glyphs, text]) => {
    const drawn = [...glyphs].map(draw).join("");
    return text ? `/Span << /ActualText <FEFF${utf16Hex(text)}> >> BDC ${drawn} EMC\n` : drawn;
  });
  return { fonts, content: content.join("") };
}

t.test("Hindi and Thai syllables are read once, with no spaces inside words", async (t) => {
  const hindi = [["bb", "कि"], ["bb", "सा"], ["p"], [" "], ["bm", "बै"], ["bb", "ठा"], [" "], ["bm", "ले"], ["p"]];
  await readsAs(t, (writer) => syllables(writer, hindi, "न"), "किसान बैठा लेन");
  const thai = [["bmb", "สำ"], ["bm", "นั"], ["bm", "กี"], ["bmm", "สิ้"], ["p"]];
  await readsAs(t, (writer) => syllables(writer, thai, "น"), "สำนักีสิ้น");
});

t.test("a sign that another font draws afterwards is read where it stands", async (t) => {
  const content = "BT /F4 10 Tf 72 600 Td [(Balance ) -600 (250 today)] TJ ET BT /M 10 Tf 120 600 Td (-) Tj ET";
  await readsAs(
    t,
    (writer) => ({ fonts: misnamingFont(writer, { "-": "−" }, "Symbol"), content }),
    "Balance −250 today",
  );
});

t.test("so are digits that the same font fills in", async (t) => {
  await readsAs(
    t,
    shows("BT /F4 10 Tf 72 600 Td [(Year ) -1200 (31 ends)] TJ ET BT /F4 10 Tf 102 600 Td (20) Tj ET"),
    "Year 2031 ends",
  );
});

t.test("a line that is shown upside down keeps its order", async (t) => {
  const content = showText("The ferry", 72, 600, 10, "F4") + showText("leaves at noon", 132, 600, 10, "F4");
  t.same(await linesOf(() => ({ content, entries: "/Rotate 180" })), ["The ferry leaves at noon"]);
});

t.test("a hyphen that waits for a conjunction keeps its space, and one in an address stays", async (t) => {
  const broken = (...lines) => shows(showLines(lines, 72, 600));
  await readsAs(t, broken("all first-", "and second-class berths"), "all first- and second-class berths");
  await readsAs(t, broken("die An-", "und Abfahrt"), "die An- und Abfahrt");
  await readsAs(t, broken("a two-", "or three-day trip"), "a two- or three-day trip");
  await readsAs(t, broken("a col-", "or well-known here"), "a color well-known here");
  await readsAs(t, broken("a rough-", "and-ready plan"), "a rough-and-ready plan");
  t.equal((await readAll(broken("see example.org/tide-", "tables now"))).text, "see example.org/tide-tables now");
});
