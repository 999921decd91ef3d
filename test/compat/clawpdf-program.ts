// Never run. It is written for clawpdf's types, and types.test.ts compiles it against both packages.
import * as pdf from "clawpdf";
import { type MessageContentBlock, toDataUrls, toMessageContent } from "clawpdf/adapters";

const engineOptions: pdf.EngineOptions = {
  maxRenderPixels: 1e6,
  wasmBinary: new ArrayBuffer(0),
  wasmUrl: "pdfium.wasm",
  instantiateWasm(imports, receive) {
    const module = new WebAssembly.Module(new ArrayBuffer(0));
    const instance = new WebAssembly.Instance(module, imports);
    receive(instance);
    return instance.exports;
  },
};
const inputs: pdf.PdfInput[] = [new Uint8Array(), new ArrayBuffer(0), new Blob([]), new URL("file:///a.pdf"), "a.pdf"];
const open: pdf.OpenPdfOptions = { password: "", signal: AbortSignal.abort(), fetchTimeoutMs: 0, fetchMaxBytes: 0 };

await using engine: pdf.PdfEngine = await pdf.createEngine(engineOptions);
await using owned: pdf.PdfDocument = await pdf.openPdf(inputs[0], open);
using document = await engine.open("a.pdf", open);
using page: pdf.PdfPage = document.page(owned.pageCount);
const metadata: pdf.PdfMetadata = document.metadata;
const sizes: pdf.RenderOptions[] = [{}, { dpi: 1 }, { scale: 1, forms: true }, { width: 1, rotate: 90 }, { height: 1 }];
// @ts-expect-error: at most one size
page.render({ dpi: 1, width: 1 });
const { rgba, width, height } = page.render({ ...sizes[0], background: "transparent" });
const encoding: pdf.EncodePngOptions = { width, height };

const mode: pdf.ExtractMode = "both";
const image = { dpi: 1, scale: 1, maxPixels: 1, maxDimension: 1, forms: false, format: "png" } as const;
const options: pdf.ExtractOptions = {
  ...open,
  mode,
  pages: [1],
  maxPages: 1,
  minTextChars: 1,
  maxTextChars: 1,
  engine,
  image,
};
const picture: pdf.PdfImage = { page: 1, width, height, bytes: rgba, mimeType: "image/png" };
const made: pdf.ExtractResult = {
  text: "",
  images: [picture],
  pagesProcessed: [],
  truncated: { text: false, images: false },
};
const results = [made, await pdf.extractPdf("a.pdf", options), await engine.extract("a.pdf"), await document.extract()];

const inlineMode: pdf.InlineImageMode = "auto";
const terminal = { mode: inlineMode, env: process.env, stdout: process.stdout };
const images: pdf.InlineImage[] = [{ data: rgba, name: "a.png", label: "A" }];

export const blocks: MessageContentBlock[] = results.flatMap(toMessageContent);
export const protocol: pdf.InlineImageProtocol = pdf.resolveInlineImageProtocol(terminal);
export const rotation: 0 | 90 | 180 | 270 = page.rotation;
export const ended: Promise<void>[] = [pdf.releaseExtractEngine(), engine.destroy()];
export const numbers: number[] = [
  page.index,
  page.width,
  page.height,
  pdf.renderInlineImages({ ...terminal, images }).rendered,
];
export const dates: (Date | undefined)[] = [metadata.creationDate, metadata.modificationDate];
export const texts: (string | undefined)[] = [
  ...[metadata.title, metadata.author, metadata.subject, metadata.keywords, metadata.creator, metadata.producer],
  ...[pdf.PDFIUM_RELEASE, pdf.PDFIUM_WASM_SHA256, engine.pdfiumRelease, engine.wasmSha256],
  ...Array.from(document.pages({ from: 1, to: 2 }), (each) => each.text()),
  document.text({ pages: [1], maxPages: 1, maxChars: 0 }),
  ...toDataUrls(made),
];
export const now: Uint8Array[] = [page.pngSync({ dpi: 1 }), pdf.encodePng(rgba, { ...encoding, compress: false })];
export const later: Promise<Uint8Array>[] = [
  page.png({ scale: 1, compress: false }),
  pdf.encodePng(rgba, { width, height }),
  pdf.encodePng(rgba, { width, height, compress: true }),
];
export const errors: pdf.PdfError[] = [
  new pdf.PdfError("size_conflict", "", { cause: 1 }),
  new pdf.PdfPasswordError(),
  new pdf.PdfFormatError("", { cause: 1 }),
  new pdf.PdfSecurityError(""),
  new pdf.PdfPageRangeError(2, 1),
  new pdf.PdfBudgetError("renderPixels", 1, ""),
  new pdf.PdfDestroyedError(),
];

export function explain(error: unknown): unknown {
  if (error instanceof pdf.PdfPageRangeError) return error.requested - error.pageCount;
  if (error instanceof pdf.PdfBudgetError) return error.limit === "fetchMaxBytes" && error.value;
  return error instanceof pdf.PdfError && error.code === "password" && error.cause;
}
