import fc from "fast-check";
import { extractPdf, openPdf } from "pdf-pincer";
import t from "tap";
import { parsePdfDate } from "../../lib/engine/metadata.js";
import { eachPage, formatPages, parsePageRanges, splitPageRanges } from "../../lib/engine/pages/ranges.js";
import { mark, textPage, textPdf } from "../support/documents.js";
import { PdfWriter } from "../support/pdf-writer.js";

const long = textPdf(120);
const numbers = ({ pages }) => pages.map(({ page }) => page);

t.test("the first twenty pages are read, and the rest reported", async (t) => {
  const result = await extractPdf(long);
  t.same(
    result.text.match(/MARK-\d+/g),
    Array.from({ length: 20 }, (_, index) => mark(index + 1)),
  );
  t.equal(result.pageCount, 120);
  t.same(result.omitted, [{ pages: "21-120", reason: "max_pages" }]);
});

t.test("a range is limited by its count of pages, whatever their numbers", async (t) => {
  t.same(numbers(await extractPdf(long, { range: " 55 ,50 – 52,51" })), [50, 51, 52, 55]);
  t.same((await extractPdf(long, { range: "90-999999999" })).omitted, [{ pages: "110-120", reason: "max_pages" }]);
  await t.rejects(extractPdf(long, { range: "130" }), { code: "page_range", message: "Page 130 is outside 1..120" });
  await t.rejects(extractPdf(long, { range: "5-3" }), { message: 'Invalid page range: "5-3"' });
});

t.test("a list keeps its order and duplicates over many batches", async (t) => {
  const pages = Array.from({ length: 100 }, (_, index) => 1 + ((index * 37) % 60));
  const result = await extractPdf(long, { pages });
  t.same(result.text.match(/MARK-\d+/g), pages.map(mark));
  t.equal((await openPdf(long)).text({ pages }), result.text);
});

t.test("at the text limit, pages stay whole and the rest is reported", async (t) => {
  const [first, second] = (await extractPdf(long, { maxPages: 2 })).pages;
  const maxTextChars = first.text.length + second.text.length + 50;
  const result = await extractPdf(long, { maxTextChars });
  t.same(result.pages, [first, second]);
  t.equal(result.text.length, maxTextChars);
  t.same(result.omitted, [
    { pages: "3-20", reason: "max_text_chars" },
    { pages: "21-120", reason: "max_pages" },
  ]);
});

t.test("printed labels come with their pages", async (t) => {
  const writer = new PdfWriter();
  for (const page of [1, 2, 3]) writer.page(textPage(page));
  const file = writer.finish({ catalog: "/PageLabels << /Nums [0 << /S /r >> 2 << /S /D /St 3 >>] >>" });
  t.same(
    (await extractPdf(file)).pages.map(({ label }) => label),
    ["i", "ii", undefined],
  );
});

t.test("ranges survive being written, read and split", async (t) => {
  const holds = (pages, count) => {
    const sorted = [...new Set(pages)].sort((a, b) => a - b);
    const [head, rest] = splitPageRanges(parsePageRanges(formatPages(pages)), count);
    return `${[...eachPage(head)]};${[...eachPage(rest)]}` === `${sorted.slice(0, count)};${sorted.slice(count)}`;
  };
  const pages = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1, maxLength: 40 });
  t.doesNotThrow(() => fc.assert(fc.property(pages, fc.nat(30), holds), { seed: 1 }));
});

t.test("dates keep their time zone", async (t) => {
  t.equal(parsePdfDate("D:20240102030405+05'00'").toISOString(), "2024-01-01T22:04:05.000Z");
  t.equal(parsePdfDate("D:20240102030405-03'30").toISOString(), "2024-01-02T06:34:05.000Z");
  t.equal(parsePdfDate("D:2024").toISOString(), "2024-01-01T00:00:00.000Z");
  t.equal(parsePdfDate("yesterday"), undefined);
});
