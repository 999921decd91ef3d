import { extractPdf, openPdf } from "pdf-pincer";
import t from "tap";
import { mark, pagesPdf, prose, scanPdf, textPdf } from "../support/documents.js";
import { showLines, showText } from "../support/pdf-writer.js";
import { bookmarkedPdf, manualPdf, withBrokenPage } from "./fixtures.js";

async function outlineOf(bytes, options = {}) {
  const document = await openPdf(bytes);
  return document.outline(options).finally(() => document.destroy());
}

t.test("bookmarks come in order, with their levels, pages and printed numbers", async (t) => {
  t.strictSame(await outlineOf(manualPdf()), [
    { title: "Preface", level: 1, page: 2, label: "ii" },
    { title: "Harbour fees", level: 1, page: 3, label: "1" },
    { title: "Café", level: 2, page: 4, label: "2" },
    { title: "請求書", level: 3, page: 5, label: "3" },
    { title: "Elsewhere", level: 1 },
  ]);
});

t.test("a long outline leads to the right pages, in whatever order", async (t) => {
  const pages = Array.from({ length: 200 }, (_, index) => ((index * 37) % 150) + 1);
  const outline = await outlineOf(
    bookmarkedPdf(
      150,
      pages.map((page) => [`To ${page}`, page]),
    ),
  );
  t.strictSame(
    outline.map(({ page }) => page),
    pages,
  );
});

t.test("an outline too long to send is refused, and Markdown does without it", async (t) => {
  const pdf = bookmarkedPdf(2, Array(6000).fill(["請".repeat(500), 2]));
  await t.rejects(outlineOf(pdf), { code: "budget" });
  t.match(await extractPdf(pdf, { format: "markdown" }), { pagesProcessed: [1, 2], text: mark(2) });
});

const titled = (title, size) => ({ content: showText(title, 72, 680, size, "F2") + showLines(prose(12), 72, 640) });
const plain = { content: showLines(prose(12), 72, 640) };

t.test("with no bookmarks, the headings of every page stand in", async (t) => {
  const pdf = pagesPdf(
    titled("Fees * dues", 22),
    titled("Late payers", 15),
    ...Array(40).fill(plain),
    titled("Disputes", 22),
  );
  t.strictSame(await outlineOf(withBrokenPage(pdf, 10)), [
    { title: "Fees * dues", level: 1, page: 1 },
    { title: "Late payers", level: 2, page: 2 },
    { title: "Disputes", level: 1, page: 43 },
  ]);
  t.strictSame(await outlineOf(scanPdf()), []);
  t.strictSame(await outlineOf(bookmarkedPdf(1, [["Elsewhere"]])), [{ title: "Elsewhere", level: 1 }]);
  await t.rejects(outlineOf(withBrokenPage(textPdf(1), 1)), { code: "format" });
});

t.test("an abort rejects with its reason", async (t) => {
  await t.rejects(outlineOf(manualPdf(), { signal: AbortSignal.abort(new Error("enough")) }), { message: "enough" });
});
