import { join } from "node:path";
import type { PdfError } from "../engine/errors.js";
import { defaultMinTextChars } from "../engine/pages/judgement.js";
import { clipPageRanges, formatPages, type PageRange, parsePageRanges, takePages } from "../engine/pages/ranges.js";
import { defaultMaxPages } from "../engine/pages/selection.js";
import { fs } from "../engine/runtime/built-ins.js";
import type { Extraction, Omission } from "../engine/types.js";
import { createEngine, extractPdf } from "../index.js";
import { rejectUnused, UsageError } from "./arguments.js";
import { describeLosses } from "./losses.js";
import { ocrFlagNames, readOcrFlags } from "./ocr-flags.js";
import { asLine, writeLine, writeNote } from "./output.js";
import { imageFileName, maxPagesInOneCall, parsePdfCommand, showInline, withInput } from "./pdf-command.js";

type Choice = { pages: number[]; rest: PageRange[] };

export async function runExtract(args: string[]): Promise<void> {
  const command = parsePdfCommand(args);
  if (!command) return;
  const { values, mode, format, minTextChars = defaultMinTextChars, outputDir, inline } = command;
  const { dpi, scale, maxPixels, maxDimension, forms } = command;
  if (mode === "images") rejectUnused(values, "with --mode images", "format", ...ocrFlagNames);
  const isWhole = values.pages?.trim().toLowerCase() === "all";
  const { maxPages = isWhole ? maxPagesInOneCall : defaultMaxPages } = command;
  const { maxTextChars = isWhole ? Number.MAX_SAFE_INTEGER : undefined } = command;
  const chosen = values.pages === undefined || isWhole ? undefined : choosePages(values.pages, maxPages);
  const { ocr, ocrDataDir } = readOcrFlags(values);

  const result = await withInput(command, async (input, options) =>
    extractPdf(input, {
      ...options,
      engine: await createEngine({ ocrDataDir }),
      mode,
      format,
      ocr,
      pages: chosen?.pages,
      maxPages,
      maxTextChars,
      minTextChars,
      inspect: !values.quiet && mode !== "images",
      image: { dpi, scale, maxPixels, maxDimension, forms },
    }),
  );

  if (outputDir) await saveImages(outputDir, result);
  if (inline !== "none" && result.images.length > 0) showInline(inline, result.images, outputDir);
  const output = values.json ? JSON.stringify(asJson(result), null, 2) : result.text;
  if (values.output && values.output !== "-") await fs.promises.writeFile(values.output, asLine(output));
  else writeLine(output);
  if (values.quiet) return;
  const omitted = [...result.omitted, ...(chosen ? pastTheCap(chosen, result.pageCount) : [])];
  const imagesDelivered = Boolean(values.json || outputDir) || inline !== "none";
  const losses = describeLosses({ ...result, omitted }, { imagesDelivered, usedOcr: Boolean(ocr), minTextChars });
  for (const loss of losses) writeNote(loss);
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
