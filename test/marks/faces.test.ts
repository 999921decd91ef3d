import { extractPdf } from "pdf-pincer";
import t from "tap";
import { fileOf } from "../fidelity/page-of.js";
import { showLines, showText } from "../support/pdf-writer.js";

const body = Array(4).fill("The harbour office keeps this record for its members and sends a copy to each of them.");

async function lineIn(font) {
  const file = fileOf(() => ({
    fonts: `/F9 << /Type /Font /Subtype /Type1 /BaseFont /${font} /Encoding /WinAnsiEncoding >>`,
    content: showLines(body) + showText("Berth fees", 72, 630, 11, "F9") + showLines(body, 72, 605),
  }));
  const { text } = await extractPdf(file, { mode: "text", format: "markdown" });
  return text.split("\n").find((line) => line.includes("Berth fees"));
}

t.test("a weight is a word of a font's name, and not letters within one", async (t) => {
  t.equal(await lineIn("Academico"), "Berth fees");
  t.equal(await lineIn("Academico-Regular"), "Berth fees");
  for (const font of ["Academico-Bold", "Bookman-Demi", "FranklinGothicDemiCond"]) {
    t.match(await lineIn(font), /^(#+ |\*\*)Berth fees/, font);
  }
});
