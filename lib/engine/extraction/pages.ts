// What extract() and stream() share: each page's text and findings, and whether it is drawn.

import { type Features, loadFeatures } from "../load-features.js";
import { labelOf, type PageContent, type PageFailure } from "../pages/content.js";
import { gapOf } from "../pages/judgement.js";
import { eachPage } from "../pages/ranges.js";
import { readPages } from "../pages/read-pages.js";
import type { Selection } from "../pages/selection.js";
import type { PageShapes } from "../pages/shapes.js";
import type { Call } from "../runtime/calls.js";
import { finishPaced, type Steps } from "../runtime/pace.js";
import type { SharedPdf } from "../runtime/shared-pdf.js";
import { writePlainText } from "../text/plain-text.js";
import type { ExtractedPage, PageFindings } from "../types.js";
import type { ExtractSettings } from "./settings.js";

/** What the calls on one document share. */
export type PdfContext = { pdf: SharedPdf; shapes: PageShapes; maxRenderPixels: number };

type Pages = AsyncGenerator<ExtractedPage | PageFailure, void, undefined>;

export const isDrawn = (page: ExtractedPage, { mode }: ExtractSettings) =>
  mode === "auto" ? page.needsImage !== undefined : mode !== "text";

export function extractPages(context: PdfContext, selection: Selection, settings: ExtractSettings, call: Call): Pages {
  if (!settings.readsPages) return unreadPages(context, selection, call);
  const pages = writtenPages(context, selection, settings, call);
  return settings.inspect && settings.mode !== "images" ? flagIfLittleText(pages, settings.minTextChars) : pages;
}

async function* unreadPages({ pdf, shapes }: PdfContext, selection: Selection, call: Call): Pages {
  // Measuring has a second worker open the document meanwhile.
  const first = selection.isWellFormed ? selection.wanted[0]?.[0] : undefined;
  const [{ pageCount }] = await Promise.all([pdf.open(call), first && shapes.measure(first, call)]);
  for (const page of eachPage(selection.within(pageCount).selected)) yield { page, text: "" };
}

async function* writtenPages(context: PdfContext, selection: Selection, settings: ExtractSettings, call: Call): Pages {
  for await (const result of readPages(context.pdf, selection, settings, call)) {
    if ("reply" in result) context.shapes.remember(result.page, result.reply);
    const features = settings.layout ? await loadFeatures() : undefined;
    yield "error" in result ? result : await finishPaced(writePage(result, settings, features));
  }
}

/** `features` comes with a page that was laid out. */
function* writePage(content: PageContent, settings: ExtractSettings, features?: Features): Steps<ExtractedPage> {
  const { page, reply, blocks = [], notes, ocr, ocrUnread } = content;
  const writing =
    features && settings.format === "markdown" ? features.writeMarkdown(blocks, notes) : writePlainText(content);
  const { hidden, ...written } = settings.mode === "images" ? { text: "" } : yield* writing;
  const findings = settings.inspect ? { ...content.findings, ...(hidden && { hidden }) } : scanFlag(content);
  const extracted = {
    page,
    ...labelOf(page, reply.label),
    ...written,
    ...findings,
    ...(reply.damaged && { damaged: reply.damaged }),
    ...(ocr && { ocr }),
    ...(ocrUnread && { ocrUnread }),
  };
  yield;
  if (!features || !settings.blocks) return extracted;
  const source = settings.blocks === "figures" ? { reply, notes: [] } : content;
  return { ...extracted, width: reply.width, height: reply.height, blocks: yield* features.toPublicBlocks(source) };
}

/** The one finding that a caller gets without asking, since an empty string would pass for an empty page. */
const scanFlag = (content: PageContent): PageFindings =>
  content.reply.measures && gapOf(content) === "scan" ? { needsImage: "scan" } : {};

/** As in clawpdf, every page needs an image if all together have little text. Pages wait only while that is open. */
async function* flagIfLittleText(pages: Pages, minTextChars: number): Pages {
  const waiting: (ExtractedPage | PageFailure)[] = [];
  let chars = 0;
  for await (const page of pages) {
    const text = "error" in page || chars >= minTextChars ? "" : page.text.trim();
    if (text) chars += text.length + (chars > 0 ? "\n\n".length : 0);
    const isSettled = chars >= minTextChars || (waiting.length === 0 && ("error" in page || page.needsImage));
    waiting.push(page);
    if (isSettled) yield* waiting.splice(0);
  }
  for (const page of waiting) yield "error" in page ? page : { needsImage: "little_text", ...page };
}
