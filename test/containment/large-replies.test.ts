import t from "tap";
import { mark, pagesPdf } from "../support/documents.js";
import { extremePdf, longNamesPdf, stuck, wordy } from "../support/extreme.js";
import { memoryMb, workerIds } from "../support/worker-processes.js";
import { collect, engineFor } from "./engines.js";

t.test("a page with over 8 MB of text stays in its worker", async (t) => {
  const engine = await engineFor(t);
  // Three bytes a character.
  const tooMuch = wordy(2_900_000, "港湾事務所");
  await t.rejects(engine.extract(extremePdf(tooMuch)), { code: "budget", message: "limit of 8 MB of text" });
  const result = await engine.extract(extremePdf(tooMuch, "text"));
  t.match(result, { text: mark(2), omitted: [{ pages: "1", reason: "page_error" }] });
  t.equal(engine.stats().restarts, 0);
});

t.test("pages that share an enormous text are read a few at a time", async (t) => {
  const engine = await engineFor(t);
  // The last page would hang the call, if a whole batch were read before the first page was looked at.
  const pdf = extremePdf(...Array(19).fill(wordy(1_500_000)), stuck);
  const { text, omitted } = await engine.extract(pdf, { mode: "text" });
  t.equal(text.length, 200_000);
  t.strictSame(omitted, [{ pages: "1-20", reason: "max_text_chars" }]);
});

t.test("and none of them is lost", async (t) => {
  const engine = await engineFor(t);
  const pdf = extremePdf(...Array(8).fill(wordy(400_000)), ...Array(22).fill("text"));
  const pages = await collect(engine.stream(pdf, { mode: "text" }));
  t.strictSame(
    pages.map(({ page, text, error }) => [page, text.length >= 400_000, error]),
    Array.from({ length: 30 }, (_, index) => [index + 1, index < 8, undefined]),
  );
  using document = await engine.open(pdf);
  const joined = pages.map(({ text }) => text).join("\n\n");
  t.ok(document.text({ maxPages: 30, maxChars: 1e8 }) === joined, "by a call that blocks either");
});

t.test("labels, metadata and attachment names are bounded", async (t) => {
  const engine = await engineFor(t);
  const result = await engine.extract(longNamesPdf(200_000, 30, 1000), { mode: "text", maxPages: 30 });
  t.equal(result.pages.length, 30);
  t.ok(JSON.stringify(result).length < 200_000);
});

t.test("a large bitmap does not stay in shared memory behind its small PNG", async (t) => {
  const engine = await engineFor(t, { workers: 1 });
  using document = await engine.open(pagesPdf({ content: "0 0 300 300 re f" }));
  await document.page(1).png({ dpi: 400 });
  t.ok(memoryMb(workerIds()[0], "RssShmem") < 5, "of the bitmap's 60 MB");
});
