import { PdfError } from "../errors.js";
import { toExtractSettings } from "../extraction/settings.js";
import { wordNotice } from "../notices.js";
import { positiveCount } from "../numbers.js";
import { gapOf } from "../pages/judgement.js";
import { toRanges } from "../pages/ranges.js";
import { readPages } from "../pages/read-pages.js";
import { Selection } from "../pages/selection.js";
import type { Call } from "../runtime/calls.js";
import { finishPaced } from "../runtime/pace.js";
import type { SharedPdf } from "../runtime/shared-pdf.js";
import type { Chunk, ChunkOptions } from "../types.js";
import { Chunker, minChunkChars } from "./chunker.js";

export async function* readChunks(pdf: SharedPdf, options: ChunkOptions, call: Call): AsyncGenerator<Chunk> {
  const maxChars = positiveCount("maxChars", options.maxChars ?? 2000);
  if (maxChars < minChunkChars) {
    throw new PdfError("budget", `maxChars must be at least ${minChunkChars}`, { detail: `got ${options.maxChars}` });
  }
  const chunker = new Chunker(maxChars);
  const settings = toExtractSettings({ ...options, mode: "text", format: "markdown", inspect: true });
  for await (const result of readPages(pdf, new Selection(options), settings, call)) {
    if ("error" in result) {
      yield* chunker.report(result.page, "page_error", result.error);
      continue;
    }
    yield* await finishPaced(chunker.addPage(result));
    const { page, ocrUnread } = result;
    const reason = gapOf(result);
    if (!reason || reason === "blank") continue;
    const pages = toRanges([page]);
    const kind = reason === "scan" ? "unread_scans" : "garbled_pages";
    const message = wordNotice(ocrUnread ? { kind: "ocr", outcome: ocrUnread, pages } : { kind, pages });
    const hasFailed = ocrUnread === "failed" || ocrUnread === "deadline";
    yield* chunker.report(page, hasFailed ? "page_error" : reason, pdf.nameFileIn(new PdfError("format", message)));
  }
  yield* chunker.finish();
}
