import { createEngine } from "pdf-pincer";
import t from "tap";
import { prose, scanPage, textPage } from "../support/documents.js";
import { PdfWriter, showLines, showText } from "../support/pdf-writer.js";
import { photograph, scanned, scannedProse } from "../support/scans.js";

const engine = await createEngine({ workers: 2 });
t.teardown(() => engine.destroy());

t.test("pages come in order, with progress for each that is read", async (t) => {
  const writer = new PdfWriter();
  const scan = scanPage(writer, await photograph(showLines(prose(2))));
  for (const page of [scan, textPage(2), scan, scan, textPage(5)]) writer.page(page);
  const [progress, pages] = [[], []];
  const ocr = { onProgress: ({ page, pagesRead }) => progress.push(`${page}:${pagesRead}`) };
  for await (const page of engine.stream(writer.finish(), { mode: "text", ocr })) pages.push([page.page, !!page.ocr]);
  t.same(pages, [
    [1, true],
    [2, false],
    [3, true],
    [4, true],
    [5, false],
  ]);
  t.same(progress, ["1:1", "3:2", "4:3"]);
});

t.test("a signal stops the call, and the next one works", async (t) => {
  const stop = new AbortController();
  const ocr = { onProgress: () => stop.abort(new Error("enough")) };
  const pdf = await scannedProse(20);
  await t.rejects(engine.extract(pdf, { mode: "text", ocr, signal: stop.signal }), /enough/);
  t.match((await engine.extract(pdf, { mode: "text", ocr: true, pages: [20] })).text, /harbour office/);
});

t.test("at the deadline it gives what it has, and names the rest", async (t) => {
  using document = await engine.open(await scannedProse(400, 50));
  await document.extract({ mode: "text", ocr: true, pages: [1] });
  const options = { mode: "text", ocr: true, maxPages: 400, maxTextChars: 1e8, deadlineMs: 5000 };
  const { pages, notices } = await document.extract(options);
  t.match(pages[0].text, /harbour office/);
  t.match(pages[399], { text: /^$/, ocrUnread: "deadline" });
  t.match(notices.at(-1), /^OCR did not reach pages .*400 before the deadline/);
});

t.test("a page is read once, for search, outline and Markdown alike", async (t) => {
  const pdf = await scanned(showText("Rules of the quay", 72, 740, 20, "F2") + showLines(prose(8), 72, 700));
  await using own = await createEngine({ dedicated: true, workers: 1 });
  using document = await own.open(pdf);
  t.same((await document.search("warden")).unsearched, [{ pages: "1", reason: "scan" }]);
  t.match(await document.search("warden", { ocr: true }), { hits: [{ page: 1 }], notices: [/read by OCR/] });

  // A store is told of a page only when it has been read.
  let reads = 0;
  const kept = new Map();
  const store = { get: (key) => kept.get(key), set: (key, json) => kept.set(key, json) && reads++ };
  t.equal((await document.search("ledger", { ocr: { store } })).hits.length, 2);
  t.match(await document.outline({ ocr: { store } }), [{ title: "Rules of the quay", page: 1 }]);
  t.match((await document.extract({ mode: "text", format: "markdown", ocr: { store } })).text, /^# Rules/);
  t.equal(reads, 1);
});
