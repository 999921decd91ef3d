import { Call } from "./calls.js";
import { PdfError } from "./errors.js";
import type { PdfContext } from "./extract.js";
import { toExtractSettings } from "./extract-settings.js";
import { type ImageSettings, renderImages, toImage, toImageSettings } from "./page-images.js";
import { PageReader, type ReadPage } from "./page-reader.js";
import { Selection } from "./page-selection.js";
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
  const reader = new PageReader(context.pdf, selected, settings, new Call(options)).limitTo(pageCount);
  const window = context.pdf.pool.settings.workers + 1;
  try {
    for (
      let batch = await reader.next(new Call(options));
      batch.length > 0;
      batch = await reader.next(new Call(options))
    ) {
      const started: Promise<StreamedPage>[] = [];
      for (const read of batch) {
        const page = complete(context, read, settings.mode, image, options);
        // Its failure surfaces when its turn comes, or not at all if the consumer has left.
        page.catch(() => {});
        if (started.push(page) >= window) yield await (started.shift() as Promise<StreamedPage>);
      }
      for (const page of started) yield await page;
    }
  } finally {
    reader.close();
  }
}

async function complete(
  { pdf, shapes }: PdfContext,
  read: ReadPage,
  mode: ExtractMode,
  settings: ImageSettings,
  options: StreamOptions,
): Promise<StreamedPage> {
  options.signal?.throwIfAborted();
  if ("error" in read) return { page: read.page, text: "", error: read.error };
  const { hidden: _, ...withoutText } = { ...read.extracted, text: "" };
  const page: StreamedPage = mode === "images" ? withoutText : read.extracted;
  if (mode === "text" || (mode === "auto" && !page.needsImage)) return page;

  shapes.remember(page.page, read.reply);
  const {
    rendered: [result],
    failures,
  } = await renderImages(pdf, shapes, [page.page], settings, new Call(options));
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
