import { openPdf } from "pdf-pincer";
import t from "tap";
import { manualPdf } from "./fixtures.js";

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

t.test("an abort rejects with its reason", async (t) => {
  await t.rejects(outlineOf(manualPdf(), { signal: AbortSignal.abort(new Error("enough")) }), { message: "enough" });
});
