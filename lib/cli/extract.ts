import { join } from "node:path";
import type { PdfError } from "../engine/errors.js";
import { clipPageRanges, formatPages, type PageRange, parsePageRanges, takePages } from "../engine/pages/ranges.js";
import { fs } from "../engine/runtime/built-ins.js";
import type { Extraction, Omission } from "../engine/types.js";
import { extractPdf } from "../index.js";
import { UsageError } from "./arguments.js";
import { describeLosses } from "./losses.js";
import { writeJson, writeLine, writeNote } from "./output.js";
import { imageFileName, parsePdfCommand, showInline, withInput } from "./pdf-command.js";

type Choice = { pages: number[]; rest: PageRange[] };

export async function runExtract(args: string[]): Promise<void> {
  const command = parsePdfCommand(args);
  if (!command) return;
  const { values, mode, format, maxPages = 20, maxTextChars, minTextChars = 200, outputDir, inline } = command;
  const { dpi, scale, maxPixels, maxDimension, forms } = command;
  const chosen = values.pages === undefined ? undefined : choosePages(values.pages, maxPages);

  const result = await withInput(command, (input, options) =>
    extractPdf(input, {
      ...options,
      mode,
      format,
      pages: chosen?.pages,
      maxPages,
      maxTextChars,
      minTextChars,
      inspect: !values.quiet,
      image: { dpi, scale, maxPixels, maxDimension, forms },
    }),
  );

  if (outputDir) await saveImages(outputDir, result);
  if (inline !== "none" && result.images.length > 0) showInline(inline, result.images, outputDir);
  if (values.json) writeJson(asJson(result));
  else writeLine(result.text);
  if (values.quiet) return;
  const omitted = [...result.omitted, ...(chosen ? pastTheCap(chosen, result.pageCount) : [])];
  const imagesDelivered = Boolean(values.json || outputDir) || inline !== "none";
  for (const loss of describeLosses({ ...result, omitted }, imagesDelivered, minTextChars)) writeNote(loss);
}

/** The first `maxPages` entries in the order typed, as clawpdf has it, rather than the engine's sorted `range`. */
function choosePages(text: string, maxPages: number): Choice {
  try {
    const { pages, rest } = takePages(parsePageRanges(text), maxPages);
    return { pages: [...new Set(pages)], rest };
  } catch (error) {
    throw new UsageError((error as PdfError).describe("--pages"));
  }
}

function pastTheCap({ pages, rest }: Choice, pageCount: number): Omission[] {
  const read = new Set(pages);
  const unread = takePages(clipPageRanges(rest, pageCount), Infinity).pages.filter((page) => !read.has(page));
  return unread.length > 0 ? [{ pages: formatPages(unread), reason: "max_pages" }] : [];
}

async function saveImages(folder: string, { images }: Extraction): Promise<void> {
  await fs.promises.mkdir(folder, { recursive: true });
  for (const { page, bytes } of images) await fs.promises.writeFile(join(folder, imageFileName(page)), bytes);
}

/** Exactly clawpdf's keys, in its order. */
function asJson({ text, pagesProcessed, truncated, images }: Extraction) {
  return {
    text,
    pagesProcessed,
    truncated,
    images: images.map(({ page, width, height, mimeType, bytes }) => {
      return { page, width, height, mimeType, base64: Buffer.from(bytes).toString("base64") };
    }),
  };
}
