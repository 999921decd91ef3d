export { createEngine, extractPdf, openPdf, releaseExtractEngine } from "./engine/default-engine.js";
export { PDFIUM_RELEASE, PDFIUM_WASM_SHA256 } from "./engine/engine.js";
export {
  PdfBudgetError,
  PdfDestroyedError,
  PdfError,
  type PdfErrorCode,
  PdfFormatError,
  PdfPageRangeError,
  PdfPasswordError,
  PdfSecurityError,
} from "./engine/errors.js";
export {
  type InlineImage,
  type InlineImageMode,
  type InlineImageProtocol,
  renderInlineImages,
  resolveInlineImageProtocol,
} from "./engine/render/inline-images.js";
export { type EncodePngOptions, encodePng } from "./engine/render/png.js";
export type { JobEvent } from "./engine/runtime/calls.js";
export type * from "./engine/types.js";
