import { PdfError } from "../errors.js";
import { loadFeatures } from "../load-features.js";
import { documentNotices, wordNotice } from "../notices.js";
import { labelOf } from "../pages/content.js";
import { Selection } from "../pages/selection.js";
import { renderImages, toImage, toImageSettings } from "../render/page-images.js";
import { onAbort } from "../runtime/abort.js";
import { Call } from "../runtime/calls.js";
import type { SharedPdf } from "../runtime/shared-pdf.js";
import type { CallOptions, ChunkOptions, ExtractedPage, StreamedPage, StreamOptions } from "../types.js";
import { extractPages, isDrawn, type PdfContext } from "./pages.js";
import { toExtractSettings } from "./settings.js";

/**
 * Runs `produce` for a consumer who may be slow or may leave. The deadline bounds each wait for the next item, leaving
 * stops the work under way, and the first item carries the notices about the file.
 */
async function* streamOf<Item extends { notices?: string[] }>(
  pdf: SharedPdf,
  { signal, deadlineMs }: CallOptions,
  produce: (call: Call) => AsyncIterable<Item>,
): AsyncGenerator<Item, void, undefined> {
  signal?.throwIfAborted();
  const stop = new AbortController();
  const call = new Call({ deadlineMs, signal: stop.signal });
  const unwatch = onAbort(signal, () => stop.abort(signal?.reason));
  let isFirst = true;
  try {
    for await (const item of produce(call)) {
      const notices = isFirst ? documentNotices(await pdf.open(call)).map(wordNotice) : [];
      isFirst = false;
      stop.signal.throwIfAborted();
      yield notices.length > 0 ? { ...item, notices } : item;
      stop.signal.throwIfAborted();
      call.restartDeadline();
    }
  } finally {
    unwatch();
    stop.abort();
  }
}

export const stream = (context: PdfContext, options: StreamOptions) =>
  streamOf(context.pdf, options, (call) => pagesWithImages(context, options, call));

export const chunks = ({ pdf }: PdfContext, options: ChunkOptions) =>
  streamOf(pdf, options, async function* (call) {
    yield* (await loadFeatures()).readChunks(pdf, options, call);
  });

/** Holds one batch of text, the next one under way, and one image a worker, however long the document. */
async function* pagesWithImages(context: PdfContext, options: StreamOptions, call: Call): AsyncGenerator<StreamedPage> {
  const settings = toExtractSettings(options);
  const pagesAhead = settings.mode === "text" ? 0 : context.pdf.pool.settings.workers;
  const started: (StreamedPage | Promise<StreamedPage>)[] = [];
  for await (const page of extractPages(context, new Selection(options), settings, call)) {
    if ("error" in page) started.push({ ...page, text: "" });
    else started.push(isDrawn(page, settings) ? awaitedLater(withImage(context, page, options, call)) : page);
    if (started.length > pagesAhead) yield* started.splice(0, 1);
  }
  yield* started;
}

/** Its failure surfaces when its turn comes, or not at all if the consumer has left. */
function awaitedLater<T>(promise: Promise<T>): Promise<T> {
  promise.catch(() => {});
  return promise;
}

async function withImage(
  context: PdfContext,
  page: ExtractedPage,
  options: StreamOptions,
  call: Call,
): Promise<StreamedPage> {
  const settings = toImageSettings(options.image ?? {}, context.maxRenderPixels);
  const upright = { page: page.page, quarterTurns: page.ocr?.quarterTurns };
  const { rendered, failures } = await renderImages(context.pdf, context.shapes, [upright], settings, call);
  const [result] = rendered;
  if (result) {
    const { label, reply } = result;
    const image = toImage(page.page, reply);
    return { ...page, ...labelOf(page.page, label), ...(reply.missingGlyphs && { missingGlyphs: true }), image };
  }
  const overBudget = `PDF page ${page.page} needs more than ${settings.maxPixels} pixels to be legible`;
  return { ...page, error: failures.get(page.page) ?? new PdfError("budget", overBudget) };
}
