import { PdfError } from "./errors.js";
import type { PdfContext } from "./extract.js";
import { toExtractSettings } from "./extract-settings.js";
import { PageReader, type ReadPage } from "./pages/batches.js";
import { Selection } from "./pages/selection.js";
import { type ImageSettings, renderImages, toImage, toImageSettings } from "./render/page-images.js";
import { onAbort } from "./runtime/abort.js";
import { Call } from "./runtime/calls.js";
import type { ExtractMode, StreamedPage, StreamOptions } from "./types.js";

/** Holds one batch of text, the next one under way, and one image a worker, however long the document. */
export async function* stream(
  context: PdfContext,
  pageCount: number,
  options: StreamOptions,
): AsyncGenerator<StreamedPage, void, undefined> {
  const settings = toExtractSettings(options);
  const image = toImageSettings(options.image ?? {}, context.maxRenderPixels);
  const { selected } = new Selection(options, Number.POSITIVE_INFINITY).within(pageCount);
  // Its own signal, so that a consumer who leaves stops the pages that are being drawn.
  const stop = new AbortController();
  const newCall = () => new Call({ deadlineMs: options.deadlineMs, signal: stop.signal });
  const reader = new PageReader(context.pdf, selected, settings, newCall()).limitTo(pageCount);
  const unwatch = onAbort(options.signal, () => stop.abort(options.signal?.reason));
  const window = context.pdf.pool.settings.workers + 1;
  const started: Promise<StreamedPage>[] = [];
  const oldest = () => {
    stop.signal.throwIfAborted();
    return started.shift() as Promise<StreamedPage>;
  };
  try {
    options.signal?.throwIfAborted();
    for (let batch = await reader.next(newCall()); batch.length > 0; batch = await reader.next(newCall())) {
      for (const read of batch) {
        const page = complete(context, read, settings.mode, image, newCall);
        // Its failure surfaces when its turn comes, or not at all if the consumer has left.
        page.catch(() => {});
        if (started.push(page) >= window) yield await oldest();
      }
      while (started.length > 0) yield await oldest();
    }
  } finally {
    unwatch();
    reader.close();
    stop.abort();
  }
}

async function complete(
  { pdf, shapes }: PdfContext,
  read: ReadPage,
  mode: ExtractMode,
  settings: ImageSettings,
  newCall: () => Call,
): Promise<StreamedPage> {
  if ("error" in read) return { page: read.page, text: "", error: read.error };
  const { hidden: _, ...withoutText } = { ...read.extracted, text: "" };
  const page: StreamedPage = mode === "images" ? withoutText : read.extracted;
  if (mode === "text" || (mode === "auto" && !page.needsImage)) return page;

  shapes.remember(page.page, read.reply);
  const {
    rendered: [result],
    failures,
  } = await renderImages(pdf, shapes, [page.page], settings, newCall());
  if (result)
    return {
      ...page,
      ...(result.reply.missingGlyphs && { missingGlyphs: true }),
      image: toImage(page.page, result.reply),
    };
  const overBudget = () =>
    new PdfError("budget", `PDF page ${page.page} needs more than ${settings.maxPixels} pixels to be legible`);
  return { ...page, error: failures.get(page.page) ?? overBudget() };
}
