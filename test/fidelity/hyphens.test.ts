import fc from "fast-check";
import { openPdf } from "pdf-pincer";
import t from "tap";
import { hyphenEdits } from "../../lib/engine/text/hyphens.js";
import { editText } from "../../lib/engine/text/marked-text.js";
import { pagesPdf } from "../support/documents.js";
import { showLines } from "../support/pdf-writer.js";

/** `|` stands for a hyphen at a line's end. */
function resolved(typed) {
  const text = typed.replaceAll("|", "-");
  const lineEnds = Array.from(typed.matchAll(/\|/g), ({ index }) => index);
  return editText({ text }, hyphenEdits(text, lineEnds)).text;
}

t.test("a word broken at a line's end is whole in synchronous and asynchronous text alike", async (t) => {
  const document = await openPdf(pagesPdf({ content: showLines(["an inter-", "national and well-", "known treaty"]) }));
  const expected = "an international and well-known treaty";
  t.equal(document.page(1).text(), expected);
  t.equal(document.text(), expected);
  t.equal((await document.extract({ mode: "text" })).text, expected);
});

t.test("compounds keep their hyphen, and other words lose it", async (t) => {
  const compounds =
    "self|employed Anglo|Saxon COVID|19 FAA|approved state-of|the-art X|ray II|C floating|point risk|based twenty|five";
  for (const word of compounds.split(" ")) t.equal(resolved(word), word.replace("|", "-"));
  const whole = "infor|mation high|way six|teen un|known mean|ingful Über|setzung INTER|NATIONAL пере|вод self|ish";
  for (const word of whole.split(" ")) t.equal(resolved(word), word.replace("|", ""));
  t.equal(resolved("co-operate, to co|operate"), "co-operate, to co-operate", "the page's own spelling wins");
  t.equal(resolved("JavaScript and Java|Script"), "JavaScript and JavaScript");
});

t.test("only the marks change", async (t) => {
  const text = fc.string({ unit: fc.constantFrom("a", "B", "é", "1", " ", "|", "İ"), maxLength: 60 });
  const keepsTheRest = (input) => resolved(input).replaceAll("-", "") === input.replaceAll("|", "");
  t.doesNotThrow(() => fc.assert(fc.property(text, keepsTheRest), { seed: 1 }));
});
