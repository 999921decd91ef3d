import type { PdfError } from "../errors.js";
import { documentNotices, type Notice, wordNotice } from "../notices.js";
import { positiveCount } from "../numbers.js";
import { OcrTally } from "../ocr/notices.js";
import { labelOf } from "../pages/content.js";
import { eachPage, formatPages, type PageRange, toRanges } from "../pages/ranges.js";
import { defaultMaxPages, Selection } from "../pages/selection.js";
import { type RenderedImages, renderImages, toImage, toImageSettings } from "../render/page-images.js";
import type { Call } from "../runtime/calls.js";
import type { ExtractedPage, Extraction, ExtractOptions, OmissionReason } from "../types.js";
import { defaultMaxTextChars, TextJoiner } from "./joiner.js";
import { extractPages, isDrawn, type PdfContext } from "./pages.js";
import { toExtractSettings } from "./settings.js";

export type TypedOmission = { pages: PageRange[]; reason: OmissionReason };

/** An extraction before its omissions and notices are put into words. */
export type TypedExtraction = Omit<Extraction, "omitted" | "notices"> & { omitted: TypedOmission[]; notices: Notice[] };

const maxSelectedPages = 100_000;

export async function extract(context: PdfContext, options: ExtractOptions, call: Call): Promise<Extraction> {
  const { omitted, notices, ...result } = await extractTyped(context, options, call);
  return {
    ...result,
    omitted: omitted.map(({ pages, reason }) => ({ pages: formatPages(pages), reason })),
    ...(notices.length > 0 && { notices: notices.map(wordNotice) }),
  };
}

export async function extractTyped(
  context: PdfContext,
  options: ExtractOptions,
  call: Call,
  settings = toExtractSettings(options),
): Promise<TypedExtraction> {
  const { pdf, shapes, maxRenderPixels } = context;
  const selection = new Selection(options, defaultMaxPages, maxSelectedPages);
  const joiner = new TextJoiner(positiveCount("maxTextChars", options.maxTextChars ?? defaultMaxTextChars));
  const failures = new Map<number, PdfError>();
  let readCount = 0;
  for await (const page of extractPages(context, selection, settings, call)) {
    if ("error" in page) failures.set(page.page, page.error);
    else if (!joiner.add(page)) break;
    readCount++;
  }

  const summary = await pdf.open(call);
  const { selected, beyondLimit } = selection.within(summary.pageCount);
  const pages = Array.from(eachPage(selected));
  const unread = pages.slice(readCount);
  // In `both`, the limit on text does not end the images.
  const wanted = settings.mode === "both" ? pages : numbersOf(joiner.pages.filter((page) => isDrawn(page, settings)));
  const turns = new Map(joiner.pages.map(({ page, ocr }) => [page, ocr?.quarterTurns]));
  const toRender = wanted
    .filter((page) => !failures.has(page))
    .map((page) => ({ page, quarterTurns: turns.get(page) }));
  const images: RenderedImages =
    toRender.length > 0
      ? await renderImages(pdf, shapes, toRender, toImageSettings(options.image ?? {}, maxRenderPixels), call)
      : { rendered: [], failures: new Map(), overBudget: [], shrunk: false };
  for (const [page, error] of images.failures) failures.set(page, error);
  if (pages.length > 0 && pages.every((page) => failures.has(page))) throw failures.get(pages[0] as number);

  const omitted: TypedOmission[] = [
    { pages: toRanges([...failures.keys()]), reason: "page_error" },
    { pages: toRanges(images.overBudget), reason: "pixel_budget" },
    { pages: toRanges(unread), reason: "max_text_chars" },
    { pages: toRanges(beyondLimit), reason: "max_pages" },
  ];
  const notices = documentNotices(summary, failures);
  const damaged = numbersOf(joiner.pages.filter((page) => page.damaged));
  if (damaged.length > 0) notices.push({ kind: "damaged_pages", pages: toRanges(damaged) });
  notices.push(...new OcrTally(joiner.pages).notices());
  const scans = settings.inspect || settings.ocr ? [] : numbersOf(joiner.pages.filter(({ needsImage }) => needsImage));
  if (scans.length > 0) notices.push({ kind: "unread_scans", pages: toRanges(scans) });
  return {
    ...assemble(joiner, images, settings.readsPages),
    pageCount: summary.pageCount,
    omitted: omitted.filter((omission) => omission.pages.length > 0),
    notices,
  };
}

const numbersOf = (pages: readonly { page: number }[]) => pages.map(({ page }) => page);

function assemble(joiner: TextJoiner, { rendered, overBudget, failures, shrunk }: RenderedImages, wereRead: boolean) {
  const pages: ExtractedPage[] = wereRead
    ? joiner.pages
    : rendered.map(({ page, label }) => ({ page, ...labelOf(page, label), text: "" }));
  const boxed = new Set(numbersOf(rendered.filter(({ reply }) => reply.missingGlyphs)));
  for (const page of pages) if (boxed.has(page.page)) page.missingGlyphs = true;
  const textPages = [...numbersOf(pages), ...(joiner.cutPage ? [joiner.cutPage] : [])];
  return {
    text: joiner.text,
    images: rendered.map(({ page, reply }) => toImage(page, reply)),
    pagesProcessed: [...new Set([...textPages, ...numbersOf(rendered)])],
    truncated: { text: joiner.cutPage !== undefined, images: shrunk || overBudget.length + failures.size > 0 },
    pages,
  };
}
