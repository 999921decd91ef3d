import { readFileSync, truncateSync } from "node:fs";
import t from "tap";
import { pagesPdf, textPdf } from "../support/documents.js";
import { engineFor } from "./engines.js";

t.test("a file over 2 GiB is refused unread", async (t) => {
  const engine = await engineFor(t);
  const file = `${t.testdir({ "sparse.pdf": "%PDF-1.7" })}/sparse.pdf`;
  truncateSync(file, 2 ** 31 + 1);
  const bytesRead = () => Number(/rchar: (\d+)/.exec(readFileSync("/proc/self/io", "utf8"))[1]);
  const before = bytesRead();
  await t.rejects(engine.extract(file), { code: "budget", message: "limit of 2 GiB", file });
  t.ok(bytesRead() - before < 2 ** 24, "and none of it is read");
});

t.test("a vast range is never expanded", async (t) => {
  const engine = await engineFor(t);
  const everything = { range: "1-999999999", maxPages: 999_999_999 };
  t.has(await engine.extract(textPdf(3), everything), { pagesProcessed: [1, 2, 3] });
  await t.rejects(engine.extract(textPdf(3), { range: "5-999999999" }), { code: "page_range" });
});

t.test("too many pages for one result", async (t) => {
  const engine = await engineFor(t);
  const pages = Array(100_001).fill(1);
  await t.rejects(engine.extract(textPdf(1), { pages }), { code: "budget", message: "use stream()" });
});

t.test("a giant page is refused as a render, and shrunk in an extract", async (t) => {
  const engine = await engineFor(t);
  const pdf = pagesPdf({ size: [14_400, 14_400], content: "0 0 7000 7000 re f" });
  using document = await engine.open(pdf);
  const expected = { code: "budget", limit: "renderPixels" };
  t.throws(() => document.page(1).render(), expected);
  await t.rejects(document.page(1).png(), expected);
  const [{ width, height }] = (await engine.extract(pdf)).images;
  t.ok(width * height <= 4_000_000);
  t.equal(engine.stats().restarts, 0);
});
