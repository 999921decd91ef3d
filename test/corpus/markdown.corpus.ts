// Over every page of the corpus, Markdown has the words of the plain text and no others, but for running headers.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createEngine } from "pdf-pincer";
import t from "tap";
import { root } from "../../scripts/programs.js";
import { renderedText } from "../markdown/rendered.js";

const corpus = join(root, "../shared/corpus");
const engine = await createEngine();

/** Chinese and Japanese have no spaces, so each of their characters counts as a word. */
const wordsOf = (text) =>
  text.match(/[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]|(?:(?![\p{sc=Han}\p{sc=Hira}\p{sc=Kana}])[\p{L}\p{N}])+/gu) ?? [];

/** What `items` has beyond `others`, counting repeats. */
function beyond(items, others) {
  const left = new Map();
  for (const other of others) left.set(other, (left.get(other) ?? 0) + 1);
  return items.filter((item) => !(left.get(item) > 0 && left.set(item, left.get(item) - 1)));
}

const lettersOf = (words) => [...words.join("")];
const isPageNumber = (word) => /^(\d{1,5}|[ivx]{1,6})$/.test(word);
const total = { pages: 0, words: 0, regrouped: 0, running: 0 };

for (const { file, password } of JSON.parse(readFileSync(join(corpus, "manifest.json"), "utf8"))) {
  t.test(file, async (t) => {
    using document = await engine.open(join(corpus, file), { password });
    const read = async (options) =>
      (await document.extract({ mode: "text", maxPages: 10_000, maxTextChars: 1e9, ...options })).pages;
    const [plain, markdown] = await Promise.all([read({ format: "text" }), read({ format: "markdown" })]);
    const earlier = new Set();
    const faults = [];
    for (const [index, { page, text }] of plain.entries()) {
      // Read alone, a page has no running header to lose.
      const [alone] = await read({ format: "markdown", pages: [page] });
      const [expected, whole, kept] = [text, renderedText(alone.text), renderedText(markdown[index].text)].map(wordsOf);
      const [lost, invented] = [beyond(expected, whole), beyond(whole, expected)];
      // A word may be joined at a hyphen, or parted where its halves lie in two cells; no letter may change.
      if (lettersOf(lost).sort().join() !== lettersOf(invented).sort().join()) faults.push({ page, lost, invented });

      const left = beyond(whole, kept);
      const unseen = left.filter((word) => !earlier.has(word) && !isPageNumber(word));
      if (unseen.length > 0 || beyond(kept, whole).length > 0)
        faults.push({ page, unseen, added: beyond(kept, whole) });
      for (const word of whole) earlier.add(word);
      total.pages++;
      total.words += expected.length;
      total.regrouped += lost.length;
      total.running += left.length;
    }
    t.strictSame(faults, []);
  });
}

t.test("few words are joined or parted", async (t) => {
  t.ok(total.regrouped < total.words / 1000, JSON.stringify(total));
});
