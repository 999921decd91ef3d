import { writeFileSync } from "node:fs";
import { createEngine, openPdf } from "pdf-pincer";
import { createPdfReadTool, createPdfSearchTool, createPdfTool, previewPdfRequest } from "pdf-pincer/tool";
import t from "tap";
import { cacheKeyOf, OcrCache } from "../../lib/tool/documents/ocr-cache.js";
import { pagesPdf, prose, scanPage, scanPdf, textPage } from "../support/documents.js";
import { PdfWriter, showLines } from "../support/pdf-writer.js";
import { imagesIn, range, rig, textIn } from "../tool/rig.js";

/** Each page is a picture of a few lines that start with "Invoice 70n". */
async function scansOf(pageCount, { rotate = 0, passwords = undefined } = {}) {
  const content = (page) => showLines([`Invoice ${700 + page} is overdue`, ...prose(4, page)], 40, 740, 12);
  const document = await openPdf(pagesPdf(...range(1, pageCount).map((page) => ({ content: content(page) }))));
  const writer = new PdfWriter();
  for (const page of document.pages()) {
    const { width, height, rgba } = page.render({ dpi: 150 });
    const grey = Buffer.from(rgba.filter((_, index) => index % 4 === 0));
    writer.page({ ...scanPage(writer, { width, height, grey }), entries: `/Rotate ${rotate}` });
  }
  document.destroy();
  return writer.finish({ passwords });
}

const signature = "0 0 0.6 RG 80 625 m 90 645 95 610 105 630 c 115 650 120 605 130 632 c 140 645 150 615 165 625 c S\n";
const files = {
  "scans.pdf": await scansOf(3),
  "sideways.pdf": await scansOf(1, { rotate: 90 }),
  "locked.pdf": await scansOf(1, { passwords: { user: "1234" } }),
  "bars.pdf": scanPdf(),
  "signed.pdf": pagesPdf({ content: textPage(1).content + signature + showLines(prose(4), 72, 600) }),
};
const dir = t.testdir(files);
const options = { workspaceDir: dir, workspaceOnly: true, env: {} };
const withDefaults = (defaults) => ({ config: { agents: { defaults } } });
const read = (args, more = {}, callOptions = {}) =>
  createPdfReadTool({ ...options, ...more }).execute(args, callOptions);
const invoicesIn = (text) => text.match(/(?<=Invoice )\d+/g)?.map(Number);

t.test("a text-only model gets a scan's words, and both it and the caller are told", async (t) => {
  const { ask, requests } = await rig(t, { model: "local/text", files });
  const { content, details } = await ask({ pdf: "scans.pdf" });
  t.strictSame(invoicesIn(requests[0].text), [701, 702, 703]);
  t.match(requests[0].text, "⟦Page 2, read by OCR⟧");
  t.match(content[1].text, "pages 1-3 was read by OCR");
  t.strictSame([details.documents[0].ocrPages, details.documents[0].omitted], [[1, 2, 3], []]);
});

t.test("pdfOcr: false turns it off", async (t) => {
  const off = await read({ pdf: "scans.pdf", images: false }, withDefaults({ pdfOcr: false }));
  t.strictSame([off.details.ocrPages, off.details.omitted], [[], [{ pages: "1-3", reason: "model_lacks_vision" }]]);
});

t.test("a language that is not at hand is an error before any PDF is read", async (t) => {
  const misspelt = {
    ...withDefaults({ pdfOcr: ["deu", "xyz"] }),
    env: { OPENAI_API_KEY: "k", OPENAI_BASE_URL: "http://127.0.0.1:1" },
  };
  const error = { code: "invalid_config", message: /pdfOcr.*"xyz".*at hand are deu, eng.*ocrDataDir/ };
  for (const create of [createPdfReadTool, createPdfTool]) t.throws(() => create(misspelt), error);
  await t.rejects(previewPdfRequest({ pdf: "absent.pdf" }, misspelt), error);
  await using engine = await createEngine({ ocrDataDir: t.testdir({ "XYZ.TrainedData": "" }) });
  t.ok(createPdfTool({ ...misspelt, engine }));
  t.ok(createPdfReadTool(withDefaults({ pdfOcr: ["DEU+fra"] })));
});

t.test("a vision model gets the images that fit, and the words of the rest", async (t) => {
  const { ask, requests } = await rig(t, { model: "local/vision", files, defaults: { pdfMaxPixels: 1_000_000 } });
  const [report] = (await ask({ pdf: "scans.pdf" })).details.documents;
  t.strictSame([report.imagePages, report.ocrPages, report.omitted], [[1], [2, 3], []]);
  t.strictSame([imagesIn(requests[0]).length, invoicesIn(requests[0].text)], [1, [702, 703]]);
  t.equal((await ask({ pdf: "scans.pdf", images: true })).details.documents[0].nextPages, "2-3");
});

t.test("an image is upright, and a region is measured on the upright page", async (t) => {
  const sizeOf = ({ content }) => {
    const png = Buffer.from(content[1].data, "base64");
    return [png.readUInt32BE(16), png.readUInt32BE(20)];
  };
  const [width, height] = sizeOf(await read({ pdf: "sideways.pdf" }));
  t.ok(width > 3 * height, "five lines, without their margins");
  const region = { x: 0, y: 0, width: 0.5, height: 0.125 };
  const [turned, upright] = await Promise.all(
    ["sideways.pdf", "scans.pdf"].map((pdf) => read({ pdf, pages: 1, region })),
  );
  t.strictSame(sizeOf(turned), sizeOf(upright));
  t.ok(Math.abs(turned.content[1].data.length / upright.content[1].data.length - 1) < 0.2, "it holds the same words");
});

t.test("text from OCR keeps to the size of a reply, and can be read on", async (t) => {
  for (const maxReplyChars of [900, 1200]) {
    const texts = [];
    for (let next = { nextPages: "1-3" }; next.nextPages; ) {
      const args = { pdf: "scans.pdf", images: false, pages: next.nextPages, offset: next.nextOffset };
      const reply = await read(args, { maxReplyChars });
      texts.push(textIn(reply));
      next = reply.details;
    }
    t.ok(texts.length > 1 && texts.every(({ length }) => length <= maxReplyChars));
    t.strictSame(invoicesIn(texts.join()), [701, 702, 703]);
  }
});

t.test("a page that OCR cannot read stays reported", async (t) => {
  const reply = await read({ pdf: "bars.pdf", images: false });
  t.strictSame([reply.details.ocrPages, reply.details.omitted], [[], [{ pages: "1", reason: "model_lacks_vision" }]]);
  t.match(textIn(reply), /⟦OCR (could not read|found no text)/);
});

t.test("a text-only model and its caller are told of marks that were not shown", async (t) => {
  const { ask, requests } = await rig(t, { model: "local/text", files });
  const { content, details } = await ask({ pdf: "signed.pdf" });
  for (const text of [requests[0].text, content[1].text]) t.match(text, /such as a signature.*not shown: page 1/);
  t.match(details.documents[0], { textPages: [1], omitted: [{ pages: "1", reason: "model_lacks_vision" }] });
});

t.test("OCR reports progress, and stops on the signal", async (t) => {
  const done = [];
  await read({ pdf: "scans.pdf", images: false }, {}, { onProgress: ({ pagesDone }) => done.push(pagesDone) });
  t.strictSame(done, [0, 1, 2, 3]);
  const controller = new AbortController();
  const onProgress = ({ pagesDone }) => pagesDone > 0 && controller.abort(new Error("enough"));
  await t.rejects(read({ pdf: "scans.pdf", images: false }, {}, { signal: controller.signal, onProgress }), /enough/);
});

t.test("a second call takes its pages from the cache, after the policy and the password", async (t) => {
  const search = (args, more = {}) =>
    createPdfSearchTool({ ...options, ...more }).execute({ query: "invoice 701", ...args });
  t.match((await search({ pdf: "locked.pdf", password: "1234" })).details.hits, [{ page: 1 }]);

  const engine = await createEngine({ workers: 1 });
  t.teardown(() => engine.destroy());
  let stores = 0;
  const counting = {
    async open(...args) {
      const document = await engine.open(...args);
      const run = document.search.bind(document);
      document.search = (query, { ocr, ...rest }) =>
        run(query, { ...rest, ocr: { ...ocr, store: { get: ocr.store.get, set: () => stores++ } } });
      return document;
    },
  };
  t.match((await search({ pdf: "locked.pdf", password: "1234" }, { engine: counting })).details.hits, [{ page: 1 }]);
  t.equal(stores, 0, "no page was read again");
  await t.rejects(search({ pdf: "locked.pdf" }), { code: "password" });
  await t.rejects(search({ pdf: `${dir}/locked.pdf`, password: "1234" }, { workspaceDir: `${dir}/other` }), {
    code: "path-not-allowed",
  });

  writeFileSync(`${dir}/locked.pdf`, files["bars.pdf"]);
  t.strictSame((await search({ pdf: "locked.pdf", password: "1234" })).details.hits, [], "new content is read anew");
});

t.test("the cache is bounded in bytes, and the least recently used PDF goes first", async (t) => {
  const cache = new OcrCache(35_000);
  const [a, b, c] = ["a", "b", "c"].map((key) => cache.storeFor(key));
  const page = "é".repeat(5000);
  for (const store of [a, b, c]) store.set("1", page);
  a.get("1");
  c.set("2", page);
  t.strictSame([a.get("1"), b.get("1")], [page, undefined]);
  for (const key of "345") c.set(key, page);
  t.strictSame(
    [..."12345"].filter((key) => c.get(key)),
    [..."123"],
  );
  t.not(await cacheKeyOf(files["bars.pdf"], "a"), await cacheKeyOf(files["bars.pdf"], "b"));
});
