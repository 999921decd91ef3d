// extract(), stream() and search() go through pages in one way, and so agree.
import { extractPdf, openPdf } from "pdf-pincer";
import t from "tap";
import { pagesPdf, pdfOf, textPage, textPdf } from "../support/documents.js";
import { showText } from "../support/pdf-writer.js";

async function streamed(pages) {
  const all = [];
  for await (const page of pages) all.push(page);
  return all;
}

const files = {
  mixed: pdfOf(["text", "scan", "blank", "text"]),
  "hardly any text": pagesPdf({ content: showText("Title") }, {}, { content: showText("The end") }),
  "a title before the text": pagesPdf({ content: showText("Title") }, textPage(2)),
};
const choices = [
  {},
  { mode: "text" },
  { mode: "both" },
  { mode: "images" },
  { mode: "images", inspect: true },
  { format: "markdown", range: "1-2" },
  { minTextChars: 3 },
];

for (const [name, pdf] of Object.entries(files)) {
  t.test(`extract and stream give the same pages, and draw the same: ${name}`, async (t) => {
    using document = await openPdf(pdf);
    for (const choice of choices) {
      const options = { ...choice, image: { dpi: 10, minDpi: 10 } };
      const { pages, images } = await document.extract(options);
      const stream = await streamed(document.stream(options));
      t.strictSame(
        stream.map(({ image, ...page }) => page),
        pages,
        JSON.stringify(choice),
      );
      t.strictSame(
        stream.flatMap(({ image }) => image ?? []),
        images,
        JSON.stringify(choice),
      );
    }
  });
}

t.test("both refuse a bad option, and both look at image options only to draw", async (t) => {
  using document = await openPdf(textPdf(2));
  for (const read of [(options) => document.extract(options), (options) => streamed(document.stream(options))]) {
    await t.rejects(read({ mode: "pictures" }), { code: "format" });
    await t.rejects(read({ pages: [3] }), { code: "page_range" });
    await t.rejects(read({ mode: "both", image: { dpi: -1 } }), { code: "budget" });
    await t.resolves(read({ mode: "text", image: { dpi: -1 } }));
  }
});

t.test("a stream that has started outlives destroy()", async (t) => {
  const document = await openPdf(textPdf(80));
  const stream = document.stream({ mode: "text" });
  await stream.next();
  document.destroy();
  t.equal((await streamed(stream)).filter(({ text }) => text).length, 79);
  await t.rejects(document.stream().next(), { code: "destroyed" });
});

t.test("a scan read as text is flagged", async (t) => {
  const { pages, notices } = await extractPdf(files.mixed, { mode: "text" });
  t.strictSame(
    pages.map(({ needsImage }) => needsImage),
    [undefined, "scan", undefined, undefined],
  );
  t.strictSame(notices, ["The text lacks what is scanned or drawn on page 2. Use OCR or images to read it."]);
});

t.test("search finds an annotation's words, and not our label for them", async (t) => {
  const entries = "/Annots [<< /Subtype /Text /Rect [100 100 120 120] /Contents (check the tide) >>]";
  using document = await openPdf(pagesPdf({ ...textPage(1), entries }));
  t.match(document.text(), "[Annotations]");
  t.strictSame((await document.search("annotations")).hits, []);
  t.match((await document.search("the tide")).hits, [{ page: 1, boxes: [{ x: 100, y: 672, width: 20, height: 20 }] }]);
});

t.test("search keeps to a range", async (t) => {
  using document = await openPdf(textPdf(9));
  const options = { range: "2–3, 8", limit: 2 };
  const first = await document.search("mark-", options);
  const second = await document.search("mark-", { ...options, cursor: first.nextCursor });
  t.strictSame(
    [...first.hits, ...second.hits].map(({ page }) => page),
    [2, 3, 8],
  );
});
