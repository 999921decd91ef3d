import { PdfError } from "./errors.js";
import { toExtractSettings } from "./extract-settings.js";
import { documentNotices } from "./notices.js";
import { positiveCount } from "./numbers.js";
import { labelOf, PageReader } from "./pages/batches.js";
import { countPages, eachPage, formatPages, type PageRange } from "./pages/ranges.js";
import { defaultMaxPages, Selection } from "./pages/selection.js";
import type { PageShapes } from "./pages/shapes.js";
import { type RenderedImages, renderImages, toImage, toImageSettings } from "./render/page-images.js";
import type { Call } from "./runtime/calls.js";
import type { SharedPdf } from "./runtime/shared-pdf.js";
import { defaultMaxTextChars, TextJoiner } from "./text/joiner.js";
import type { ExtractedPage, Extraction, ExtractOptions, Omission, OmissionReason } from "./types.js";

/** What the calls on one document share. */
export type PdfContext = { pdf: SharedPdf; shapes: PageShapes; maxRenderPixels: number };

const mostPages = 100_000;

export async function extract(context: PdfContext, options: ExtractOptions, call: Call): Promise<Extraction> {
  const { pdf, shapes } = context;
  const settings = toExtractSettings(options);
  const selection = new Selection(options, defaultMaxPages);
  const joiner = new TextJoiner(positiveCount("maxTextChars", options.maxTextChars ?? defaultMaxTextChars));
  const failures = new Map<number, PdfError>();

  const opening = pdf.open(call);
  const reader = new PageReader(
    pdf,
    settings.mode !== "images" && selection.isWellFormed ? selection.wanted : [],
    settings,
    call,
  );
  try {
    // Like the first batch of text, this has a second worker open the document meanwhile.
    const firstImage = settings.mode === "images" && selection.isWellFormed ? selection.wanted[0]?.[0] : undefined;
    const [summary] = await Promise.all([opening, firstImage && shapes.measure(firstImage, call)]);
    const { selected, beyondLimit } = selection.within(summary.pageCount);
    const pages = expand(selected);
    const readCount = await readText(reader.limitTo(summary.pageCount), joiner, failures, shapes, call);
    const unread = joiner.cutPage === undefined ? [] : pages.slice(readCount);
    if (settings.inspect && unread.length === 0 && joiner.text.trim().length < settings.minTextChars) {
      for (const page of joiner.pages) page.needsImage ??= "little_text";
    }

    const needed =
      settings.mode === "auto" ? joiner.pages.filter((page) => page.needsImage).map(({ page }) => page) : pages;
    const toRender = settings.mode === "text" ? [] : needed.filter((page) => !failures.has(page));
    const images: RenderedImages =
      toRender.length > 0
        ? await renderImages(pdf, shapes, toRender, toImageSettings(options.image ?? {}, context.maxRenderPixels), call)
        : { rendered: [], failures: new Map(), overBudget: [], shrunk: false };
    for (const [page, error] of images.failures) failures.set(page, error);
    if (pages.length > 0 && pages.every((page) => failures.has(page))) throw failures.get(pages[0] as number);

    const notices = documentNotices(summary, failures);
    return {
      ...assemble(joiner, images, settings.mode === "images"),
      pageCount: summary.pageCount,
      omitted: toOmissions({
        page_error: [...failures.keys()],
        pixel_budget: images.overBudget,
        max_text_chars: unread,
        max_pages: beyondLimit,
      }),
      ...(notices.length > 0 && { notices }),
    };
  } finally {
    reader.close();
  }
}

function expand(selected: readonly PageRange[]): number[] {
  const count = countPages(selected);
  if (count <= mostPages) return Array.from(eachPage(selected));
  throw new PdfError("budget", `One call reads at most ${mostPages} pages, and ${count} were selected; use stream()`);
}

/** Returns how many pages were dealt with before the text ran out of room. */
async function readText(
  reader: PageReader,
  joiner: TextJoiner,
  failures: Map<number, PdfError>,
  shapes: PageShapes,
  call: Call,
): Promise<number> {
  let count = 0;
  for (let batch = await reader.next(call); batch.length > 0; batch = await reader.next(call)) {
    for (const read of batch) {
      if ("error" in read) {
        failures.set(read.page, read.error);
      } else {
        shapes.remember(read.page, read.reply);
        if (!joiner.add(read.extracted)) return count;
      }
      count++;
    }
  }
  return count;
}

function assemble(joiner: TextJoiner, { rendered, overBudget, failures, shrunk }: RenderedImages, imagesOnly: boolean) {
  const pages: ExtractedPage[] = imagesOnly
    ? rendered.map(({ page, label }) => ({ page, ...labelOf(page, label), text: "" }))
    : joiner.pages;
  const boxed = new Set(rendered.filter(({ reply }) => reply.missingGlyphs).map(({ page }) => page));
  for (const page of pages) if (boxed.has(page.page)) page.missingGlyphs = true;
  const textPages = [...joiner.pages.map(({ page }) => page), ...(joiner.cutPage ? [joiner.cutPage] : [])];
  return {
    text: joiner.text,
    images: rendered.map(({ page, reply }) => toImage(page, reply)),
    pagesProcessed: [...new Set([...textPages, ...rendered.map(({ page }) => page)])],
    truncated: { text: joiner.cutPage !== undefined, images: shrunk || overBudget.length + failures.size > 0 },
    pages,
  };
}

function toOmissions(byReason: Partial<Record<OmissionReason, readonly (number | PageRange)[]>>): Omission[] {
  return Object.entries(byReason)
    .filter(([, pages]) => pages.length > 0)
    .map(([reason, pages]) => ({ pages: formatPages(pages), reason: reason as OmissionReason }));
}
