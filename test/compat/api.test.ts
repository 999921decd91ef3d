import { join } from "node:path";
import { pathToFileURL } from "node:url";
import * as clawpdf from "clawpdf";
import * as clawpdfAdapters from "clawpdf/adapters";
import * as pincer from "pdf-pincer";
import * as adapters from "pdf-pincer/adapters";
import t from "tap";
import { lockedPdf, pdfOf, scanPdf, textPdf } from "../support/documents.js";
import { serve } from "../support/loopback.js";
import { describedPdf, formPdf, shapesPdf } from "./fixtures.js";
import { decodePng, imageDistance, outcome } from "./outcome.js";

const libraries = await Promise.all([pincer, clawpdf].map(async (api) => ({ api, engine: await api.createEngine() })));
const short = textPdf(3);
const long = textPdf(25);
const folder = t.testdir({ "a report.pdf": short });

/** Runs one program on both libraries, and expects one outcome. */
async function same(t, label, program) {
  const [ours, theirs] = await Promise.all(libraries.map((library) => outcome(() => program(library))));
  t.strictSame(ours, theirs, label);
}

/** `same`, for a program that takes an open document. */
async function sameOn(t, bytes, program) {
  const documents = new Map(await Promise.all(libraries.map(async ({ engine }) => [engine, await engine.open(bytes)])));
  return (label, ...args) => same(t, label, ({ engine }) => program(documents.get(engine), ...args));
}

const show = (value) => JSON.stringify(value) ?? "undefined";
const sizeOf = ({ width, height, rgba }) => ({ width, height, bytes: rgba.length, type: rgba.constructor.name });
const clawpdfFields = ({ text, images, pagesProcessed, truncated }) => ({
  text,
  pagesProcessed,
  truncated,
  images: images.map(({ bytes, ...image }) => ({ ...image, type: bytes.constructor.name })),
});

t.test("every export is there, and of the same kind", async (t) => {
  const kinds = (api) => Object.fromEntries(Object.entries(api).map(([name, value]) => [name, typeof value]));
  t.hasStrict(kinds(pincer), kinds(clawpdf));
  t.strictSame(Object.keys(adapters), Object.keys(clawpdfAdapters));
  await same(t, "engine constants", ({ api, engine }) => [
    engine.pdfiumRelease === api.PDFIUM_RELEASE,
    engine.wasmSha256 === api.PDFIUM_WASM_SHA256,
  ]);
});

t.test("error classes", async (t) => {
  const constructions = {
    PdfError: ["budget", "message", { cause: "why" }],
    PdfPasswordError: [],
    PdfFormatError: [undefined, { cause: "why" }],
    PdfSecurityError: [],
    PdfPageRangeError: [9, 3],
    PdfBudgetError: ["maxPixels", 7],
    PdfDestroyedError: [],
  };
  for (const [name, args] of Object.entries(constructions)) {
    await same(t, name, ({ api }) => Promise.reject(new api[name](...args)));
    await same(t, `${name}'s ancestry and cause`, ({ api }) => {
      const error = new api[name](...args);
      return [error instanceof api.PdfError, error instanceof Error, error.cause];
    });
  }
});

t.test("inputs", async (t) => {
  const { url: base } = await serve(t, (request, response) => {
    if (request.url === "/report.pdf") response.end(short);
    else if (request.url === "/moved") response.writeHead(302, { location: "/report.pdf" }).end();
    else if (request.url === "/chunked") response.write(short, () => response.end());
    else if (request.url !== "/silent") response.writeHead(404).end();
  });
  const path = join(folder, "a report.pdf");
  const cases = {
    Buffer: [short],
    "a view into a larger buffer": [new Uint8Array(Buffer.concat([long, short])).subarray(long.length)],
    ArrayBuffer: [new Uint8Array(short).buffer],
    Blob: [new Blob([short])],
    path: [path],
    "file URL": [pathToFileURL(path)],
    "file URL as a string": [pathToFileURL(path).href],
    "data URL": [`data:application/pdf;base64,${short.toString("base64")}`],
    "HTTP URL": [new URL(`${base}/report.pdf`)],
    redirect: [`${base}/moved`, { fetchTimeoutMs: 0, fetchMaxBytes: 0 }],
    "HTTP 404": [`${base}/missing`],
    "HTTP timeout": [`${base}/silent`, { fetchTimeoutMs: 50 }],
    "HTTP body over the limit": [`${base}/report.pdf`, { fetchMaxBytes: 100 }],
    "chunked body over the limit": [`${base}/chunked`, { fetchMaxBytes: 100 }],
    "negative timeout": [`${base}/report.pdf`, { fetchTimeoutMs: -1 }],
    "negative byte limit": [`${base}/report.pdf`, { fetchMaxBytes: -1 }],
    "byte limit on a file": [path, { fetchMaxBytes: 100 }],
    "other protocol": [new URL("ftp://127.0.0.1/report.pdf")],
    "missing file": [join(folder, "missing.pdf")],
    folder: [folder],
    "no bytes": [new Uint8Array()],
    "not a PDF": [Buffer.from("plain words")],
    number: [42],
    nothing: [undefined],
    "no password": [lockedPdf("secret")],
    "wrong password": [lockedPdf("secret"), { password: "guess" }],
    "right password": [lockedPdf("secret"), { password: "secret" }],
    "needless password": [short, { password: "secret" }],
  };
  for (const [label, args] of Object.entries(cases)) {
    await same(t, label, ({ engine }) => engine.open(...args).then((document) => document.text()));
  }
});

t.test("pages", async (t) => {
  const facts = ({ index, width, height, rotation }) => ({ index, width, height, rotation });
  const page = await sameOn(t, shapesPdf, (document, n) => [facts(document.page(n)), document.page(n).text()]);
  for (const n of [1, 2, 3, 4, 5, 0, 6, -1, 1.5, Number.NaN, "1"]) await page(`page(${show(n)})`, n);
  const pages = await sameOn(t, shapesPdf, (document, range) => [...document.pages(range)].map(facts));
  for (const range of [undefined, { from: 4 }, { to: 2 }, { from: 3, to: 2 }, { to: 6 }, { from: 0 }]) {
    await pages(`pages(${show(range)})`, range);
  }
});

t.test("metadata", async (t) => {
  for (const date of ["D:20200304050607Z", "D:20200304050607", "D:202003", "last week"]) {
    await same(t, date, async ({ engine }) => (await engine.open(describedPdf(date))).metadata);
  }
  await same(t, "none", async ({ engine }) => (await engine.open(short)).metadata);
  using zoned = await pincer.openPdf(describedPdf("D:20200304050607+02'30'"));
  t.equal(zoned.metadata.creationDate.toISOString(), "2020-03-04T02:36:07.000Z", "unlike clawpdf, a zone counts");
});

const selections = [
  undefined,
  { maxPages: 2.9 },
  { maxPages: 100 },
  { pages: [3, 1, 3] },
  { pages: [] },
  { pages: Array.from({ length: 25 }, (_, index) => 25 - index) },
  { pages: [2, 99], maxPages: 1 },
  { pages: [2, 99] },
  { maxPages: 0 },
  { maxPages: Number.POSITIVE_INFINITY },
];
const pageLength = (await libraries[1].engine.open(long)).page(1).text().length;
const lengths = [0, 1, 50, -1, ...[0, 1, 2, 3].map((more) => pageLength + more)];

t.test("document.text()", async (t) => {
  const text = await sameOn(t, long, (document, options) => document.text(options));
  for (const options of [...selections, ...lengths.map((maxChars) => ({ maxChars }))])
    await text(show(options), options);
});

t.test("extract()", async (t) => {
  const run = (document, options) => document.extract(options).then(clawpdfFields);
  const text = await sameOn(t, long, run);
  for (const options of [
    ...selections,
    ...lengths.map((maxTextChars) => ({ mode: "text", maxTextChars })),
    { mode: "both", maxPages: 2 },
    { mode: "images", pages: [2, 1, 2], image: { dpi: 150, maxPixels: 9e6 } },
    { mode: "images", maxPages: 1, image: { scale: 0.5, format: "png" } },
    { mode: "images", maxPages: 1, image: { maxDimension: 500 } },
    { maxPages: 2, minTextChars: 5000 },
    { minTextChars: 0 },
    { mode: "pictures" },
    ...[{ dpi: 72, scale: 1 }, { format: "jpeg" }, { dpi: 0 }, { maxPixels: -1 }].map((image) => ({
      mode: "both",
      image,
    })),
  ]) {
    await text(show(options), options);
  }
  const files = { scans: scanPdf(2), shapes: shapesPdf, "a blank page between": pdfOf(["text", "blank", "text"]) };
  for (const [label, bytes] of Object.entries(files)) {
    const extract = await sameOn(t, bytes, run);
    for (const mode of ["text", "both"]) await extract(`${label}, ${mode}`, { mode });
  }
  await same(t, "scans, auto", ({ api }) => api.extractPdf(files.scans).then(clawpdfFields));
  await same(t, "on a given engine", ({ api, engine }) => api.extractPdf(short, { engine }).then(clawpdfFields));
  await same(t, "released mid-call, and used again", async ({ api }) => {
    const [first] = await Promise.all([api.extractPdf(short), api.releaseExtractEngine()]);
    return [first, await api.extractPdf(short)].map(clawpdfFields);
  });
});

t.test("render sizes and mistakes", async (t) => {
  const render = await sameOn(t, shapesPdf, (document, n, options) => sizeOf(document.page(n).render(options)));
  const sizes = [
    undefined,
    { dpi: 150 },
    { scale: 0.33 },
    { width: 300.9 },
    { height: 77, rotate: 90 },
    { scale: 1e-6 },
  ];
  for (const n of [1, 2, 3, 4]) for (const options of sizes) await render(`page ${n}, ${show(options)}`, n, options);
  for (const options of [
    { dpi: 72, width: 9 },
    { dpi: 0 },
    { scale: -1 },
    { width: "9" },
    { height: 0 },
    { dpi: 9999 },
  ]) {
    await render(show(options), 1, options);
  }
  for (const maxRenderPixels of [1000, 0]) {
    await same(t, `maxRenderPixels ${maxRenderPixels}`, async ({ api }) => {
      await using engine = await api.createEngine({ maxRenderPixels });
      return await (await engine.open(short)).page(1).png();
    });
  }
});

t.test("pixels", async (t) => {
  const calls = {
    render: (page) => page.render(),
    turned: (page) => page.render({ rotate: 270, width: 400 }),
    transparent: (page) => page.render({ background: "transparent" }),
    forms: (page) => page.render({ forms: true }),
    png: async (page) => decodePng(await page.png()),
    "transparent png": async (page) => decodePng(await page.png({ background: "transparent" })),
    "uncompressed png": async (page) => decodePng(await page.png({ compress: false })),
    pngSync: (page) => decodePng(page.pngSync({ dpi: 50 })),
  };
  for (const [file, bytes, n] of [
    ["plain", shapesPdf, 1],
    ["cropped", shapesPdf, 4],
    ["form", formPdf(), 1],
    ["scan", scanPdf(), 1],
  ]) {
    const pages = await Promise.all(libraries.map(async ({ engine }) => (await engine.open(bytes)).page(n)));
    for (const [label, call] of Object.entries(calls)) {
      const [ours, theirs] = await Promise.all(pages.map(call));
      t.strictSame(sizeOf(ours), sizeOf(theirs));
      const distance = imageDistance(ours, theirs);
      t.ok(distance < 2, `${file}, ${label}`, { distance });
    }
  }
});

t.test("encodePng()", async (t) => {
  const size = { width: 37, height: 700 };
  const filled = (value) => Uint8Array.from({ length: 37 * 700 * 4 }, (_, at) => value(at));
  const images = {
    translucent: filled((at) => (at * 31) % 251),
    opaque: filled((at) => (at % 4 === 3 ? 255 : at % 251)),
    grey: filled((at) => (at % 4 === 3 ? 255 : (at >> 2) % 251)),
  };
  for (const [label, rgba] of Object.entries(images)) {
    await same(t, label, ({ api }) => api.encodePng(rgba, size).then((png) => decodePng(png).rgba.equals(rgba)));
    await same(t, `${label}, uncompressed`, ({ api }) => {
      const png = api.encodePng(rgba, { ...size, compress: false });
      return { type: png.constructor.name, header: png.slice(0, 33), exact: decodePng(png).rgba.equals(rgba) };
    });
  }
  for (const compress of [true, false]) {
    await same(t, "wrong length", ({ api }) => api.encodePng(new Uint8Array(5), { width: 1, height: 1, compress }));
  }
});

t.test("after the end", async (t) => {
  const endings = {
    destroy: ({ document }) => [document.destroy(), document.destroy()],
    dispose: ({ document }) => document[Symbol.dispose](),
    asyncDispose: ({ document }) => document[Symbol.asyncDispose](),
    "engine.destroy": ({ engine }) => Promise.all([engine.destroy(), engine.destroy()]),
    "engine asyncDispose": ({ engine }) => engine[Symbol.asyncDispose](),
    "page dispose": ({ page }) => page[Symbol.dispose](),
  };
  for (const [label, end] of Object.entries(endings)) {
    await same(t, label, async ({ api }) => {
      const engine = await api.createEngine({ wasmUrl: undefined });
      const document = await engine.open(short);
      const page = document.page(1);
      page.text();
      await end({ engine, document, page });
      const uses = [
        ...["pageCount", "metadata"].map((key) => () => document[key]),
        ...["index", "width", "rotation"].map((key) => () => page[key]),
        () => document.page(1).index,
        () => [...document.pages()].length,
        () => document.text(),
        () => document.extract().then(clawpdfFields),
        () => page.text(),
        () => sizeOf(page.render()),
        () => page.png().then(Boolean),
        () => engine.open(short).then(Boolean),
        () => engine.extract(short).then(clawpdfFields),
      ];
      return Promise.all(uses.map(outcome));
    });
  }
});

t.test("adapters", async (t) => {
  for (const bytes of [short, scanPdf(2), pdfOf(["text", "scan"])]) {
    const result = await pincer.extractPdf(bytes);
    t.strictSame(adapters.toMessageContent(result), clawpdfAdapters.toMessageContent(result));
    t.strictSame(adapters.toDataUrls(result), clawpdfAdapters.toDataUrls(result));
  }
});
