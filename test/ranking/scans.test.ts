import { previewPdfRequest } from "pdf-pincer/tool";
import t from "tap";
import { pagesPdf, scanPage } from "../support/documents.js";
import { PdfWriter, showText } from "../support/pdf-writer.js";
import { open } from "./fixtures.js";

/** Pages that are pictures of one line. Those in `needles` are about the lighthouse. */
async function slidesPdf(pageCount, needles) {
  const lines = ["Grain arrives in autumn", "The lighthouse is closed"];
  const source = await open(t, pagesPdf(...lines.map((line) => ({ content: showText(line, 60, 600, 36) }))));
  const writer = new PdfWriter();
  const [plain, needle] = Array.from(source.pages(), (page) => {
    const { width, height, rgba } = page.render({ dpi: 50 });
    return scanPage(writer, { width, height, grey: Buffer.from(rgba.filter((_, index) => index % 4 === 0)) });
  });
  for (let page = 1; page <= pageCount; page++) writer.page(needles.includes(page) ? needle : plain);
  return writer.finish();
}

const files = { "long.pdf": await slidesPdf(84, [33, 83]), "short.pdf": await slidesPdf(9, [9]) };
const workspaceDir = t.testdir(files);

async function ask(pdf, prompt, defaults = {}) {
  const options = { workspaceDir, env: {}, config: { agents: { defaults } } };
  return (await previewPdfRequest({ pdf, prompt }, options)).documents[0];
}

t.test("ranked search sees OCR's text", async (t) => {
  const document = await open(t, files["short.pdf"]);
  const options = { rank: true, range: "8-9" };
  t.match(await document.search("lighthouses", options), { hits: { length: 0 }, unsearched: [{ pages: "8-9" }] });
  t.match(await document.search("lighthouses", { ...options, ocr: true }), {
    hits: [{ page: 9, snippet: "lighthouse is closed", boxes: { length: 1 } }],
    notices: [/pages 8-9 was read by OCR/],
  });
});

t.test("scans are chosen by their words, as far as the limit on OCR goes", async (t) => {
  const { imagePages, chosen, unsearchedPages } = await ask("long.pdf", "Is the lighthouse open?");
  t.ok(imagePages.includes(33));
  t.strictSame([chosen.find(({ reason }) => reason === "relevant").pages, unsearchedPages], ["33", "81-84"]);
});

t.test("of scans that all fit, the best gets an image", async (t) => {
  t.ok((await ask("short.pdf", "Is the lighthouse open?")).imagePages.includes(9));
  t.notOk((await ask("short.pdf", "Is the lighthouse open?", { pdfOcr: false })).imagePages.includes(9));
});

t.test("a scan that is named needs no OCR", async (t) => {
  t.match(await ask("long.pdf", "What is on slide 70?", { pdfOcr: false }), {
    chosen: [{}, {}, {}, { pages: "70", reason: "named" }],
  });
});
