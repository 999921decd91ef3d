import { createEngine } from "pdf-pincer";
import t from "tap";
import { lockedPdf, pdfOf, textPdf } from "../support/documents.js";
import { PdfWriter, showText } from "../support/pdf-writer.js";
import { failure, httpError, marksIn, rig } from "./rig.js";

const hasPdf = (request) => request.parts.some((part) => part.type === "pdf");

for (const vendor of ["anthropic", "google"]) {
  const model = `${vendor}/m`;

  t.test(`${vendor} gets each PDF's bytes, then the prompt`, async (t) => {
    // Three lengths in a row, so that base64 ends with each kind of padding.
    const base = pdfOf(["text"], { paddingBytes: 150_000 });
    const files = Object.fromEntries([0, 1, 2].map((n) => [`${n}.pdf`, Buffer.concat([base, Buffer.alloc(n, "\n")])]));
    const { ask, requests } = await rig(t, { model, files });
    const prompt = 'Vergleiche "sie" — 比較 \\ $& 🙂';
    const { content, details } = await ask({ pdf: null, pdfs: Object.keys(files), prompt });
    t.strictSame(requests[0].parts, [
      ...Object.values(files).map((bytes) => ({ type: "pdf", mimeType: "application/pdf", bytes })),
      { type: "text", text: prompt },
    ]);
    t.match(details, { model, native: true, documents: [{ pageCount: 1 }, { pageCount: 1 }, { pageCount: 1 }] });
    t.equal(content.length, 1);
  });

  t.test(`${vendor} takes pages and password only with extract`, async (t) => {
    const { ask, requests } = await rig(t, { model, files: { "locked.pdf": lockedPdf("pw") } });
    for (const [name, args] of [
      ["pages", { pages: "2" }],
      ["password", { pdf: "locked.pdf", password: "pw", pages: "1" }],
    ]) {
      const message = new RegExp(`^${name} is not supported with native PDF providers \\(${model}\\)`);
      t.match(await failure(ask(args)), { code: "native_unsupported", message });
      t.equal((await ask({ ...args, extract: true })).details.native, false);
    }
    t.strictSame(
      requests.map(({ text }) => marksIn(text)),
      [[2], [1]],
    );
  });

  t.test(`${vendor} gets extracted pages in place of a PDF that it would refuse`, async (t) => {
    const big = () => pdfOf(["text"], { paddingBytes: 60_000 });
    const files = {
      "owner.pdf": pdfOf(["text"], { passwords: { user: "", owner: "boss" } }),
      "long.pdf": textPdf(4),
      "huge.pdf": pdfOf(["text"], { paddingBytes: 110_000 }),
      "b.pdf": big(),
      "c.pdf": big(),
    };
    const providers = { [vendor]: { maxPdfPages: 3, maxPdfMb: 0.1, maxRequestMb: 0.15 } };
    const { ask, requests } = await rig(t, { model, files, providers });
    for (const [pdfs, why] of [
      [["owner.pdf"], /owner\.pdf" is encrypted/],
      [["long.pdf"], /4 pages are over its limit of 3/],
      [["huge.pdf"], /over its limit of 0.1 MB/],
      [["b.pdf", "c.pdf"], /over its limit of 0.15 MB/],
    ]) {
      const { content, details } = await ask({ pdf: null, pdfs });
      t.match(details, { model, native: false });
      t.strictSame(details.attempts, []);
      t.match(content[1].text, why);
      t.match(requests.at(-1).text, "MARK-001");
    }
    t.notOk(requests.some(hasPdf));
    t.equal((await ask({ pdf: "b.pdf" })).details.native, true);
  });
}

t.test("pages moves the chain on to a model that can take them", async (t) => {
  const { ask, requests } = await rig(t, { model: ["anthropic/m", "openai/m"] });
  const { details } = await ask({ pages: "2" });
  t.match(details, {
    model: "openai/m",
    attempts: [{ provider: "anthropic", model: "m", error: /^pages is not supp/ }],
  });
  t.equal(requests.length, 1);
});

t.test("a provider that refuses the upload after all gets the extracted pages", async (t) => {
  const reply = (request) => (hasPdf(request) ? httpError(400, "A maximum of 100 PDF pages may be provided.") : "ok");
  const { content, details } = await (await rig(t, { model: "anthropic/m", reply })).ask();
  t.match(details, { model: "anthropic/m", native: false, text: "ok" });
  t.match(content[1].text, /extracted pages.*maximum of 100/);
});

t.test("the engine holds no copy of a PDF while it is uploaded, nor once the call has ended", async (t) => {
  await using real = await createEngine();
  const documents = [];
  const engine = {
    open: async (...args) => {
      const document = await real.open(...args);
      documents.push(document);
      return document;
    },
  };
  const countOpen = () =>
    documents.filter((document) => {
      try {
        return document.pageCount;
      } catch {
        return false;
      }
    }).length;
  const openAtRequests = [];
  const reply = (request) => {
    openAtRequests.push(countOpen());
    return hasPdf(request) ? httpError(400, "A maximum of 100 PDF pages may be provided.") : "ok";
  };
  const { ask, requests } = await rig(t, { model: "anthropic/m", reply, engine });
  await ask();
  t.strictSame(openAtRequests, [0, 1], "it is opened again after a refusal");
  t.strictSame(marksIn(requests[1].text), [1, 2]);
  t.equal(countOpen(), 0);
});

t.test("a dynamic XFA form is extracted, as its pages do not hold its data", async (t) => {
  const writer = new PdfWriter();
  writer.page({ content: showText("Please wait...") });
  const data = writer.stream("<xfa:datasets><xfa:data><form><ship>Skarv</ship></form></xfa:data></xfa:datasets>");
  const catalog = `/NeedsRendering true /AcroForm << /Fields [] /XFA [(datasets) ${data}] >>`;
  const { ask, requests } = await rig(t, { model: "google/m", files: { "a.pdf": writer.finish({ catalog }) } });
  t.equal((await ask()).details.native, false);
  t.match(requests[0].text, "Skarv");
});

t.test("reading on with a native model needs extract, and the result says so", async (t) => {
  const { ask } = await rig(t, { model: "google/m", defaults: { pdfMaxPages: 1 } });
  t.match((await ask({ extract: true })).content[1].text, 'pages: "2" and extract: true');
});
