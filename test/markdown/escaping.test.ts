import fc from "fast-check";
import t from "tap";
import { writeBlocks } from "../../lib/engine/markdown/writer.js";
import { finishText } from "../../lib/engine/text/plain-text.js";
import { showLines } from "../support/pdf-writer.js";
import { markdownOf } from "./pages.js";
import { renderedText, tokensOf } from "./rendered.js";

const pieces = [
  ..."\\`*_{}[]()<>#+-=.!|~&:; a1é",
  "amp",
  "```",
  "---",
  "](",
  "<b>",
  "1. ",
  "http://x.invalid",
  "\ufdd0\ufdd1",
];
const line = fc
  .array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 12 })
  .map((parts) => parts.join("").trim())
  // As from a worker, where marks hug words.
  .filter((text) => text && !/(^| )(\ufdd0\ufdd1)+( |$)/.test(text));
const lines = fc.array(line, { minLength: 1, maxLength: 3 }).map((each) => each.join("\n"));
const textBlock = (kind, text) => ({ kind, text, box: [0, 0, 0, 0], size: 10, lines: 1, indent: 0 });
const squeezed = (text) => text.replace(/[\s\ufdd0\ufdd1]/g, "");

/** Whatever the text, a parser finds that text, in just these elements. */
function staysText(name, arbitrary, toBlock, elements, level = 0) {
  t.test(name, async (t) => {
    const property = fc.property(arbitrary, (text) => {
      const block = toBlock(text);
      const markdown = finishText(writeBlocks([block], new Map(level ? [[block, level]] : []))).text;
      const opened = tokensOf(markdown).filter(({ type, nesting }) => nesting >= 0 && !/^(text|softbreak)$/.test(type));
      return (
        opened.map(({ tag }) => tag).join(" ") === elements &&
        squeezed(renderedText(markdown)) === squeezed([text].flat().join(""))
      );
    });
    t.doesNotThrow(() => fc.assert(property, { seed: 8, numRuns: 4000 }));
  });
}

staysText("a paragraph", lines, (text) => textBlock("paragraph", text), "p");
staysText("a heading", lines, (text) => textBlock("paragraph", text), "h2", 2);
staysText("an item", lines, (text) => textBlock("item", `• ${text}`), "ul li p");
staysText("code", lines, (text) => textBlock("code", text), "code");
staysText("cells", fc.tuple(line, line), (row) => ({ kind: "table", rows: [row] }), "table thead tr th th");
staysText(
  "a link and the text around it",
  fc.tuple(line, line, line),
  ([before, label, after]) =>
    textBlock("paragraph", `${before}\ufdd2${label}\ufdd3https://y.invalid/(a)\ufdd4${after}`),
  "p a",
);

t.test("a PDF's own signs stay text, and ordinary ones get no backslash", async (t) => {
  const markdown = await markdownOf(
    showLines(["# one", "<i>a</i> | b", "snake_case [1] & C#"], 72, 700) + showLines(["x".repeat(70)], 72, 600),
  );
  t.match(markdown, /^\\# one\n\\<i>a\\<\/i> \\\| b\nsnake_case \[1\] & C#\n/);
});
