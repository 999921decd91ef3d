import fc from "fast-check";
import t from "tap";
import { inlinePieces } from "../../lib/engine/markdown/inline.js";
import { finishNow } from "../../lib/engine/runtime/pace.js";
import { editText, marks } from "../../lib/engine/text/marked-text.js";
import { plainTextOf } from "../../lib/engine/text/notation.js";
import { joinPieces } from "../../lib/engine/text/pieces.js";

/** From strings, and `[text, marks, address]` for the marked stretches. */
function marked(...parts) {
  const result = { text: "", runs: [] };
  for (const [text, ...rest] of parts.map((part) => [part].flat())) {
    if (rest.length > 0) result.runs.push([result.text.length, result.text.length + text.length, ...rest]);
    result.text += text;
  }
  return result;
}

const markdownOf = (text) => finishNow(joinPieces(inlinePieces(text, "lines")));
const { bold, italic, struck, underlined, hidden, sub } = marks;

t.test("each mark has its notation in plain text and in Markdown", async (t) => {
  for (const [text, plain, markdown] of [
    [marked("10", ["-6", marks.super], " l"), "10⁻⁶ l", "10<sup>-6</sup> l"],
    [marked("CO", ["2", sub]), "CO₂", "CO<sub>2</sub>"],
    [marked("x", ["1,Q", marks.super], "y", ["b", sub]), "x^(1,Q)y_(b)", "x<sup>1,Q</sup>y<sub>b</sub>"],
    [marked("Acme", ["®", marks.super]), "Acme®", "Acme®"],
    [marked("$", ["5", struck], ["2", underlined], "0,000"), "$~~5~~ 20,000", "$~~5~~ 20,000"],
    [
      marked(["30", struck], ["45", underlined], " or ", ["60", underlined]),
      "~~30~~ 45 or 60",
      "~~30~~ <ins>45</ins> or 60",
    ],
    [marked(["Note:", bold], " see ", ["Tides", italic], "."), "Note: see Tides.", "**Note:** see *Tides*."],
    [marked("a", ["(b)", bold], "c"), "a(b)c", "a(**b**)c"],
    [marked(["Total", bold], ["1", bold | marks.super]), "Total¹", "**Total**<sup>1</sup>"],
    [marked("go!", ["[a]", bold, "https://x.invalid/"]), "go![a]", "go\\![\\[**a\\]**](https://x.invalid/)"],
  ]) {
    t.equal(plainTextOf(text), plain);
    t.equal(markdownOf(text).text, markdown);
  }
});

t.test("a hidden link is hidden with its address", async (t) => {
  const { text, hidden: ranges } = markdownOf(marked("see ", ["a*", hidden, "https://x.invalid/"], " now"));
  t.strictSame(
    ranges.map((range) => text.slice(...range)),
    ["[a\\*](https://x.invalid/)"],
  );
});

t.test("marks stay on their characters through edits", async (t) => {
  const characters = fc.array(fc.record({ isMarked: fc.boolean(), becomes: fc.constantFrom(undefined, "", "--") }));
  const property = fc.property(characters, (list) => {
    const before = marked(
      ...list.map(({ isMarked, becomes }) => (isMarked && becomes === undefined ? ["m", bold] : "x")),
    );
    const edits = list.flatMap(({ becomes }, at) => (becomes === undefined ? [] : [[at, at + 1, becomes]]));
    const { text, runs } = editText(before, edits);
    return runs.map(([start, end]) => text.slice(start, end)).join("") === text.replace(/[^m]/g, "");
  });
  t.doesNotThrow(() => fc.assert(property, { seed: 15 }));
});
