import { extractPdf, type ImageNeed, openPdf } from "pdf-pincer";
import type { Test } from "tap";
import { type BuildPage, fileOf } from "../fidelity/page-of.js";
import { literal, showLines, showText } from "../support/pdf-writer.js";

const filler = Array.from(
  { length: 4 },
  (_, row) => `Row ${row} of the usual text, which keeps this page from being short.`,
);

/** The page's text below some ordinary prose, by each way of reading it, and whether it needs an image. */
export async function readAll(build: BuildPage) {
  const file = fileOf((writer) => {
    const page = build(writer);
    return { ...page, content: showLines(filler, 72, 760) + page.content };
  });
  const own = (text: string) => text.slice(text.lastIndexOf("being short.") + "being short.".length).trim();
  const { pages } = await extractPdf(file, { mode: "text", inspect: true });
  const markdown = await extractPdf(file, { mode: "text", format: "markdown" });
  using document = await openPdf(file);
  return {
    file,
    text: own(pages[0]?.text ?? ""),
    synchronous: own(document.page(1).text()),
    markdown: own(markdown.text),
    needsImage: pages[0]?.needsImage,
  };
}

/** Asserts that the page reads so in plain text, `page.text()` and Markdown, and that search finds it. */
export async function readsAs(t: Test, build: BuildPage, expected: string, needsImage?: ImageNeed) {
  const read = await readAll(build);
  t.equal(read.text.replaceAll("\r\n", "\n"), expected);
  t.equal(read.synchronous, read.text);
  t.equal(
    read.markdown
      .replace(/\\|^(#+|```)\s?/gm, "")
      .replace(/\s+/g, " ")
      .trim(),
    expected.replace(/\s+/g, " "),
  );
  t.equal(read.needsImage, needsImage);
  using document = await openPdf(read.file);
  t.ok((await document.search(expected.replace(/\n.*/s, ""))).hits.length > 0, "search finds it");
}

/** One line in several fonts. */
export const mixedLine = (parts: [font: string, text: string][], y = 600) =>
  `BT 72 ${y} Td ${parts.map(([font, text]) => `/${font} 11 Tf ${literal(text)} Tj`).join(" ")} ET\n`;

/** Courier, with each glyph drawn by itself as a browser does it. Gaps are in ems. */
export function glyphByGlyph(
  text: string,
  { x = 72, y = 600, size = 10, letterGap = 0, space = 0.6, drawsSpaces = false } = {},
) {
  let content = "";
  for (const glyph of text) {
    if (glyph !== " " || drawsSpaces) content += showText(glyph, x, y, size, "F4");
    x += size * (letterGap + (glyph === " " ? space : 0.6));
  }
  return content;
}
