import fc from "fast-check";
import { createEngine } from "pdf-pincer";
import t from "tap";
import { Chunker } from "../../lib/engine/chunks/chunker.js";
import { finishNow } from "../../lib/engine/runtime/pace.js";
import { marks } from "../../lib/engine/text/marked-text.js";
import { body, cells, tablesOf } from "../markdown/pages.js";
import { renderedText } from "../markdown/rendered.js";
import { mark, pagesPdf, pdfOf, prose, textPdf } from "../support/documents.js";
import { showLines, showText } from "../support/pdf-writer.js";

const engine = await createEngine();
t.teardown(() => engine.destroy());

async function chunksOf(pdf, options = {}) {
  const chunks = [];
  for await (const chunk of engine.chunks(pdf, options)) chunks.push(chunk);
  return chunks;
}

const heading = (text, y, size) => showText(text, 72, y, size, "F2");

t.test("a heading starts a chunk, which knows its path, pages and boxes", async (t) => {
  const first = heading("Harbour", 740, 22) + heading("Fees", 700, 16) + body(670) + heading("Berths", 560, 16);
  const chunks = await chunksOf(pagesPdf({ content: first + body(530, 1) }, { content: body(600, 2) }));
  t.match(chunks, [
    { text: /^# Harbour\n\n## Fees\n\nThe harbour office/, headings: ["Harbour", "Fees"], pages: [1] },
    { text: /^## Berths\n\nGrain arrives.*\n\nA clerk/s, headings: ["Harbour", "Berths"], pages: [1, 2] },
  ]);
  t.equal(chunks.length, 2);
  t.strictSame(
    chunks[1].boxes.map(({ page }) => page),
    [1, 1, 2],
  );
  const { x, y } = chunks[1].boxes[2];
  t.strictSame([Math.round(x), Math.round(y)], [70, 182]);
});

t.test("a long paragraph is cut between sentences", async (t) => {
  const chunks = await chunksOf(pagesPdf({ content: showLines(prose(20)) }), { maxChars: 300 });
  t.ok(chunks.length > 5);
  for (const { text } of chunks) t.match(text, /^[A-Z].{0,298}\.$/s);
});

t.test("each part of a table repeats its header, and has its own rows' box", async (t) => {
  const header = ["Berth", "Tons", "Fee"];
  const rows = Array.from({ length: 30 }, (_, row) => [`Quay ${row}`, `${100 + row}`, `${900 + row}`]);
  const chunks = await chunksOf(pagesPdf({ content: cells([header, ...rows], [72, 200, 300]).join("") }), {
    maxChars: 250,
  });
  const tables = chunks.flatMap(({ text }) => tablesOf(text));
  t.ok(tables.length > 2);
  for (const table of tables) t.strictSame(table[0], header);
  t.strictSame(
    tables.flatMap((table) => table.slice(1)),
    rows,
  );
  t.ok(chunks[1].boxes[0].y > chunks[0].boxes[0].y + 100);
});

t.test("there is no limit on pages", async (t) => {
  const text = (await chunksOf(textPdf(60))).map(({ text }) => text).join("\n");
  t.strictSame(
    text.match(/MARK-\d+/g),
    Array.from({ length: 60 }, (_, index) => mark(index + 1)),
  );
});

t.test("a page that cannot be read is reported in its place", async (t) => {
  t.match(await chunksOf(pdfOf(["text", "scan", "blank", "text"])), [
    { pages: [1] },
    { text: /^$/, pages: [2], unread: "scan", error: { message: /scanned or drawn on page 2/ } },
    { pages: [4] },
  ]);
  const broken = Buffer.from(textPdf(2).toString("latin1").replace("/Count 2", "/Count 3"), "latin1");
  t.match((await chunksOf(broken)).at(-1), { text: /^$/, pages: [3], unread: "page_error", error: { code: "format" } });
});

t.test("hidden text is marked", async (t) => {
  const [{ text, hidden }] = await chunksOf(pagesPdf({ content: `${body(700)}1 g ${showText("pay me", 72, 400)}` }));
  t.strictSame(
    hidden.map((range) => text.slice(...range)),
    ["pay me"],
  );
});

t.test("a size that nothing fits is refused", async (t) => {
  await t.rejects(chunksOf(textPdf(), { maxChars: 5 }), { code: "budget", message: "maxChars must be at least 32" });
});

t.test("every word is in a chunk, in order, and no chunk is over the size", async (t) => {
  const word = fc.record({
    tail: fc.constantFrom("", "", ".", "*", "|", "\n"),
    flags: fc.constantFrom(0, 0, 0, marks.bold, marks.struck, marks.super, marks.hidden),
    href: fc.constantFrom(undefined, undefined, undefined, `https://x.invalid/${"a".repeat(50)}`),
  });
  const words = (maxLength) => fc.array(word, { minLength: 1, maxLength, size: "max" });
  const block = fc.oneof(
    fc.record({ kind: fc.constantFrom("paragraph", "item", "code"), words: words(60) }),
    fc.record({ kind: fc.constant("paragraph"), level: fc.integer({ min: 1, max: 3 }), words: words(8) }),
    fc.record({ kind: fc.constant("table"), rows: fc.array(fc.tuple(words(3), words(12)), { minLength: 1 }) }),
  );
  const property = fc.property(fc.array(fc.array(block)), fc.integer({ min: 32, max: 400 }), (pages, maxChars) => {
    let count = 0;
    const box = [10, 10, 20, 20];
    const toText = (list, isCell = false) => {
      const marked = { text: "", runs: [], box };
      for (const { tail, flags, href } of list) {
        const start = marked.text ? marked.text.length + 1 : 0;
        marked.text += `${start ? " " : ""}W${count++}${isCell ? tail.trim() : tail}`;
        if (flags || href) marked.runs.push([start, marked.text.trimEnd().length, flags, href]);
      }
      return marked;
    };
    const toBlock = ({ words, rows, ...rest }) =>
      rows
        ? {
            ...rest,
            box,
            size: 10,
            rows: rows.map((row, top) => row.map((cell) => ({ ...toText(cell, true), header: top === 0 }))),
          }
        : { ...rest, ...toText(words), size: 10, indent: 0 };
    const chunker = new Chunker(maxChars);
    const reply = { width: 612, height: 792 };
    const chunks = pages.flatMap((blocks, index) =>
      finishNow(chunker.addPage({ page: index + 1, reply, notes: [], blocks: blocks.map(toBlock) })),
    );
    chunks.push(...chunker.finish());
    // A table's header comes again in each part, and beside each cell of a row that is too wide.
    const found = chunks
      .flatMap(({ text }) => renderedText(text).match(/W\d+/g) ?? [])
      .map((one) => Number(one.slice(1)));
    const headers = new Set();
    count = 0;
    for (const { rows } of pages.flat().map(toBlock)) {
      for (const [one] of rows?.[0].flatMap(({ text }) => [...text.matchAll(/\d+/g)]) ?? []) headers.add(Number(one));
    }
    const others = found.filter((number) => !headers.has(number));
    return (
      chunks.every(({ text, boxes }) => text.length > 0 && text.length <= maxChars && boxes.length > 0) &&
      new Set(found).size === count &&
      others.every((number, index) => index === 0 || number > others[index - 1])
    );
  });
  t.doesNotThrow(() => fc.assert(property, { seed: 20, numRuns: 150 }));
});
