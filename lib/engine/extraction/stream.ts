import { PdfError } from "../errors.js";
import { documentNotices, wordNotice } from "../notices.js";
import { labelOf } from "../pages/content.js";
import { Selection } from "../pages/selection.js";
import { renderImages, toImage, toImageSettings } from "../render/page-images.js";
import { onAbort } from "../runtime/abort.js";
import { Call } from "../runtime/calls.js";
import type { ExtractedPage, StreamedPage, StreamOptions } from "../types.js";
import { extractPages, isDrawn, type PdfContext } from "./pages.js";
import { toExtractSettings } from "./settings.js";

/** Holds one batch of text, the next one under way, and one image a worker, however long the document. */
export async function* stream(
  context: PdfContext,
  options: StreamOptions,
): AsyncGenerator<StreamedPage, void, undefined> {
  const settings = toExtractSettings(options);
  const selection = new Selection(options);
  // Its own signal, so that a consumer who leaves stops the pages that are being drawn.
  const stop = new AbortController();
  const call = new Call({ deadlineMs: options.deadlineMs, signal: stop.signal });
  const unwatch = onAbort(options.signal, () => stop.abort(options.signal?.reason));
  const pagesAhead = settings.mode === "text" ? 0 : context.pdf.pool.settings.workers;
  const started: (StreamedPage | Promise<StreamedPage>)[] = [];
  async function* handOver(keep: number) {
    while (started.length > keep) {
      stop.signal.throwIfAborted();
      yield await (started.shift() as StreamedPage | Promise<StreamedPage>);
      call.restartDeadline();
    }
  }
  let isFirst = true;
  try {
    options.signal?.throwIfAborted();
    for await (const page of extractPages(context, selection, settings, call)) {
      const notices = isFirst ? documentNotices(await context.pdf.open(call)).map(wordNotice) : [];
      isFirst = false;
      const streamed = { text: "", ...page, ...(notices.length > 0 && { notices }) };
      const needsImage = !("error" in page) && isDrawn(page, settings);
      started.push(needsImage ? awaitedLater(withImage(context, streamed, options, call)) : streamed);
      yield* handOver(pagesAhead);
    }
    yield* handOver(0);
  } finally {
    unwatch();
    stop.abort();
  }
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
  const { rendered, failures } = await renderImages(context.pdf, context.shapes, [page.page], settings, call);
  const [result] = rendered;
  if (result) {
    const { label, reply } = result;
    const image = toImage(page.page, reply);
    return { ...page, ...labelOf(page.page, label), ...(reply.missingGlyphs && { missingGlyphs: true }), image };
  }
  const overBudget = `PDF page ${page.page} needs more than ${settings.maxPixels} pixels to be legible`;
  return { ...page, error: failures.get(page.page) ?? new PdfError("budget", overBudget) };
}
