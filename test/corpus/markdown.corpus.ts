// Over every page of the corpus, Markdown has the words of the plain text and no others, but for running headers and
// what a table repeats. And it scores no less than it did against the ground truth.
import { join } from "node:path";
import { createEngine } from "pdf-pincer";
import t from "tap";
import { convertToCells, convertWithPincer, lookupsIn, scoreFolder, scoreQuality } from "../../bench/quality.js";
import { renderedText } from "../markdown/rendered.js";
import { corpusFiles, corpusFolder, sharedOnly } from "./files.js";

const engine = await createEngine();

/** Plain text writes raised and lowered text as `⁶` or `^(…)`. */
const withoutScripts = (text) => text.normalize("NFKC").replace(/[\^_]\(([^()]*)\)/g, "$1");

/** Chinese and Japanese have no spaces, so each of their characters counts as a word. */
const wordsOf = (text) =>
  withoutScripts(text).match(
    /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]|(?:(?![\p{sc=Han}\p{sc=Hira}\p{sc=Kana}])[\p{L}\p{N}])+/gu,
  ) ?? [];

/** What `items` has beyond `others`, counting repeats. */
function beyond(items, others) {
  const left = new Map();
  for (const other of others) left.set(other, (left.get(other) ?? 0) + 1);
  return items.filter((item) => !(left.get(item) > 0 && left.set(item, left.get(item) - 1)));
}

const lowestRow = (rows) =>
  Math.min(...rows.map(([cell]) => (cell && !cell.header ? cell.box.height : Number.POSITIVE_INFINITY)));

/** The words of each further copy of a cell that spans, and of a header that comes from an earlier page. */
function repeatedWords({ blocks }) {
  return blocks.flatMap(({ rows = [] }) =>
    rows.flat().flatMap(({ spans, rowSpan, colSpan, header, box }) => {
      const text = spans.map((span) => span.text).join("");
      const places = text.length > 1000 ? 1 : colSpan * (header ? 1 : rowSpan);
      const isFromEarlierPage = header && box.height < lowestRow(rows) / 3;
      return Array(isFromEarlierPage ? places : places - 1)
        .fill(wordsOf(text))
        .flat();
    }),
  );
}

const lettersOf = (words) => [...words.join("")];
const isPageNumber = (word) => /^(\d{1,5}|[ivx]{1,6})$/.test(word);
const ownWords = (page) => beyond(wordsOf(renderedText(page.text)), repeatedWords(page));
const total = { pages: 0, words: 0, regrouped: 0, running: 0 };

for (const { file, password } of corpusFiles) {
  t.test(file, async (t) => {
    using document = await engine.open(join(corpusFolder, file), { password });
    const read = async (options) =>
      (await document.extract({ mode: "text", maxPages: 10_000, maxTextChars: 1e9, ...options })).pages;
    const [plain, markdown] = await Promise.all([read({ format: "text" }), read({ format: "markdown", blocks: true })]);
    const earlier = new Set();
    const faults = [];
    for (const [index, { page, text }] of plain.entries()) {
      const { blocks } = markdown[index];
      const [expected, kept] = [wordsOf(text), ownWords(markdown[index])];
      // Only what an earlier page has shown may be left out.
      const running = blocks.flatMap(({ kind, text }) => (kind === "running" ? wordsOf(text) : []));
      const missing = beyond(expected, kept);
      const left = beyond(running, beyond(running, missing)).filter((word) => earlier.has(word) || isPageNumber(word));
      const [lost, invented] = [beyond(missing, left), beyond(kept, expected)];
      // A word may be joined at a hyphen, or parted where its halves lie in two cells; no letter may change.
      const changed = [
        ...beyond(lettersOf(lost), lettersOf(invented)),
        ...beyond(lettersOf(invented), lettersOf(missing)),
      ];
      if (changed.length > 0) faults.push({ page, lost, invented });
      for (const word of kept) earlier.add(word);
      total.pages++;
      total.words += expected.length;
      total.regrouped += lost.length;
      total.running += left.length;
    }
    t.strictSame(faults, []);
  });
}

t.test("few words are joined or parted", sharedOnly, async (t) => {
  t.ok(total.regrouped < total.words / 1000, JSON.stringify(total));
});

/** The scores as measured, rounded down. Raise one when it rises. */
const floors = {
  lookups: 0.98,
  filings: 0.96,
  papers: 0.99,
  cells: 0.995,
  tables: 0.96,
  order: 0.955,
  headings: 0.96,
  facts: 0.465,
};

t.test("no score has dropped", sharedOnly, async (t) => {
  const folder = join(corpusFolder, "../quality");
  const quality = await scoreQuality(convertWithPincer, folder);
  const { tables: cells } = await scoreFolder(convertToCells, folder);
  const scores = { ...quality, cells, filings: lookupsIn(quality, "filings"), papers: lookupsIn(quality, "papers") };
  t.strictSame(quality.failed, []);
  for (const [name, floor] of Object.entries(floors))
    t.ok(scores[name] >= floor, `${name}: ${scores[name]} >= ${floor}`);
});
