import fc from "fast-check";
import t from "tap";
import { writeMarkdown } from "../../lib/engine/markdown/writer.js";
import { finishNow } from "../../lib/engine/runtime/pace.js";
import { marks } from "../../lib/engine/text/marked-text.js";
import { showLines } from "../support/pdf-writer.js";
import { markdownOf } from "./pages.js";
import { renderedText, tokensOf } from "./rendered.js";

const pieces = [..."\\`*_{}[]()<>#+-=.!|~&:; a1é", "amp", "```", "---", "](", "<b>", "1. ", "http://x.invalid"];
const line = fc
  .array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 12 })
  .map((parts) => parts.join("").trim())
  .filter(Boolean);
const lines = fc.array(line, { minLength: 1, maxLength: 3 }).map((each) => each.join("\n"));

/** Texts in which any stretch may have any of these marks. */
const marked = (texts, ...choices) =>
  fc
    .tuple(texts, fc.array(fc.tuple(fc.integer({ min: 1, max: 6 }), fc.constantFrom(0, ...choices))))
    .map(([text, parts]) => {
      let end = 0;
      const runs = parts.map(([length, flags]) => {
        end += length;
        return [end - length, Math.min(text.length, end), flags];
      });
      return { text, runs: runs.filter(([start, stop, flags]) => flags && start < stop) };
    });
const textBlock = (kind, text) => ({ kind, ...text, box: [0, 0, 0, 0], size: 10, lines: 1, indent: 0 });
const squeezed = (text) => text.replace(/\s/g, "");
const styleTag = /^(em|strong)$/;

/** Whatever the text, a parser finds that text, in just these elements. */
function staysText(name, arbitrary, toBlock, elements) {
  t.test(name, async (t) => {
    const property = fc.property(arbitrary, (given) => {
      const markdown = finishNow(writeMarkdown([toBlock(given)])).text;
      const opened = tokensOf(markdown).filter(({ type, nesting }) => nesting >= 0 && !/^(text|softbreak)$/.test(type));
      const tags = opened.map(({ tag }) => tag).filter((tag) => !styleTag.test(tag));
      const texts = [given].flat().map(({ text }) => text);
      return tags.join(" ") === elements && squeezed(renderedText(markdown)) === squeezed(texts.join(""));
    });
    t.doesNotThrow(() => fc.assert(property, { seed: 8, numRuns: 4000 }));
  });
}

const { hidden, bold, italic } = marks;
const styles = [hidden, bold, italic, bold | italic];
staysText("a paragraph", marked(lines, ...styles), (text) => textBlock("paragraph", text), "p");
staysText("a heading", marked(lines, ...styles), (text) => ({ ...textBlock("paragraph", text), level: 2 }), "h2");
staysText(
  "an item",
  marked(lines, ...styles),
  ({ text, runs }) =>
    textBlock("item", { text: `• ${text}`, runs: runs.map(([start, end, flags]) => [start + 2, end + 2, flags]) }),
  "ul li p",
);
staysText("code", marked(lines, ...styles), (text) => textBlock("code", text), "code");
staysText(
  "cells",
  fc.tuple(marked(line, ...styles), marked(line, ...styles), marked(line, ...styles), marked(line, ...styles)),
  (cells) => ({ kind: "table", rows: [cells.slice(0, 2).map((cell) => ({ ...cell, header: true })), cells.slice(2)] }),
  "table thead tr th th tbody tr td td",
);
staysText(
  "a link and the text around it",
  fc.tuple(marked(line), marked(line), marked(line)),
  ([before, label, after]) => {
    const runs = [[before.text.length, before.text.length + label.text.length, 0, "https://y.invalid/(a)"]];
    return textBlock("paragraph", { text: before.text + label.text + after.text, runs });
  },
  "p a",
);

t.test("a PDF's own signs stay text, and ordinary ones get no backslash", async (t) => {
  const markdown = await markdownOf(
    showLines(["# one", "<i>a</i> | b", "snake_case [1] & C#"], 72, 700) + showLines(["x".repeat(70)], 72, 600),
  );
  t.match(markdown, /^\\# one\n\\<i>a\\<\/i> \\\| b\nsnake_case \[1\] & C#\n/);
});
