import fc from "fast-check";
import { openPdf } from "pdf-pincer";
import t from "tap";
import { mark, pagesPdf, pdfOf, prose, scanPage, textPage, textPdf } from "../support/documents.js";
import { PdfWriter, showLines, showText } from "../support/pdf-writer.js";
import { manualPdf, withBrokenPage } from "./fixtures.js";

async function open(t, bytes) {
  const document = await openPdf(bytes);
  t.teardown(() => document.destroy());
  return document;
}

async function searchToEnd(document, query, limit) {
  const results = [await document.search(query, { limit })];
  while (results.at(-1).nextCursor) {
    results.push(await document.search(query, { limit, cursor: results.at(-1).nextCursor }));
  }
  return results;
}

t.test("a word is found on any page of a long document", async (t) => {
  const document = await open(t, textPdf(120));
  t.strictSame(await document.search("mark-117"), {
    hits: [
      {
        page: 117,
        snippet: `${mark(117)} A clerk checks the weights against the bill before any wagon may pass through…`,
        boxes: [{ x: 72, y: 41.6, width: 53.8, height: 12.9 }],
      },
    ],
    unsearched: [],
  });
  t.strictSame(await document.search("zeppelin"), { hits: [], unsearched: [] });
  const { hits, nextCursor } = await document.search("mark-");
  t.equal(hits.length, 20);
  t.type(nextCursor, "string");
});

t.test("a phrase is found across lines, and quoted as it is written", async (t) => {
  const lines = ["The CAF\xc9 keeps an inter-", "national menu, and a well-", "known", "cook."];
  const document = await open(t, pagesPdf({ content: showLines(lines) }));
  const snippet = "The CAFÉ keeps an international menu, and a well-known cook.";
  for (const query of ["cafe", " an  International\nmenu ", "inter-national", "well-known cook", "wellknown"]) {
    const { hits } = await document.search(query);
    t.strictSame(
      hits.map(({ boxes, ...hit }) => hit),
      [{ page: 1, snippet }],
      query,
    );
  }
});

t.test("a hit has its page's printed number", async (t) => {
  t.match((await (await open(t, manualPdf())).search(mark(2))).hits, [{ page: 2, label: "ii" }]);
});

t.test("pages with no text to search are named, each with its reason", async (t) => {
  const writer = new PdfWriter();
  const shifted = (line) => line.replace(/[a-w]/g, (letter) => String.fromCharCode(letter.charCodeAt(0) + 3));
  writer.page(textPage(1));
  writer.page(scanPage(writer));
  writer.page(scanPage(writer, undefined, showLines(prose(3), 72, 40, 7)));
  writer.page({ content: showLines(prose(20).map(shifted)) });
  writer.page({});
  writer.page(textPage(6));
  writer.page({ content: `${showText("Appendix")}72 700 400 1 re f` });
  const { hits, unsearched } = await (await open(t, withBrokenPage(writer.finish(), 6))).search("mark");
  t.strictSame(
    hits.map(({ page }) => page),
    [1],
  );
  t.strictSame(unsearched, [
    { pages: "2-3", reason: "scan" },
    { pages: "4", reason: "garbled" },
    { pages: "5", reason: "blank" },
    { pages: "6", reason: "page_error" },
  ]);
  await t.rejects((await open(t, withBrokenPage(textPdf(1), 1))).search("mark"), { code: "format" });
});

t.test("attached files are named, since they are not searched", async (t) => {
  const writer = new PdfWriter();
  writer.page(textPage(1));
  const file = `<< /Type /Filespec /F (terms.txt) /EF << /F ${writer.stream("zeppelin")} >> >>`;
  const pdf = writer.finish({ catalog: `/Names << /EmbeddedFiles << /Names [(terms.txt) ${file}] >> >>` });
  t.match(await (await open(t, pdf)).search("zeppelin"), { notices: [/terms\.txt/] });
});

t.test("following the cursor gives every hit once, whatever the limit", async (t) => {
  const word = fc.constantFrom("ab", "abab", "AB-", "ba", "x");
  const pages = fc.array(fc.array(word, { maxLength: 6 }), { minLength: 1, maxLength: 30, size: "max" });
  const property = fc.asyncProperty(pages, fc.integer({ min: 1, max: 12 }), async (words, limit) => {
    const document = await openPdf(pagesPdf(...words.map((line) => ({ content: showText(line.join(" ; ")) }))));
    const results = await searchToEnd(document, "ab", limit).finally(() => document.destroy());
    const expected = words.flatMap((line, index) => (line.join(" ").match(/ab/gi) ?? []).map(() => index + 1));
    const pagesHit = results.flatMap(({ hits }) => hits.map(({ page }) => page));
    return `${pagesHit}` === `${expected}` && results.length === Math.max(1, Math.ceil(expected.length / limit));
  });
  await t.resolves(fc.assert(property, { seed: 9, numRuns: 40 }));
});

t.test("a scan is reported by the one result that passes it", async (t) => {
  const results = await searchToEnd(await open(t, pdfOf(["text", "scan", "text", "text", "scan"])), "mark", 1);
  t.strictSame(
    results.map(({ unsearched }) => unsearched.map(({ pages }) => pages)),
    [["2"], [], ["5"]],
  );
});

t.test("bad input is refused, and the next search works", async (t) => {
  const document = await open(t, textPdf(3));
  const { nextCursor } = await document.search("mark", { limit: 1 });
  for (const query of ["", " \n", "\u200b", undefined]) await t.rejects(document.search(query), /query must be text/);
  for (const cursor of ["2", "p9c0", nextCursor])
    await t.rejects(document.search("clerk", { cursor }), /Invalid cursor/);
  await t.rejects(document.search("clerk", { limit: 0 }), /limit must be/);
  t.equal((await document.search("mark", { cursor: nextCursor })).hits.length, 2);
});

t.test("a search stops when it is aborted, and not when its document is destroyed", async (t) => {
  const document = await open(t, textPdf(60));
  const controller = new AbortController();
  const aborted = document.search("zeppelin", { signal: controller.signal });
  controller.abort(new Error("enough"));
  await t.rejects(aborted, { message: "enough" });

  const started = document.search(mark(60));
  document.destroy();
  t.match((await started).hits, [{ page: 60 }]);
  await t.rejects(document.search("mark"), { code: "destroyed" });
});
