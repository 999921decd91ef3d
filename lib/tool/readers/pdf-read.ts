import { z } from "zod";
import {
  countPages,
  formatPages,
  type PageRange,
  parsePageRanges,
  splitPageRanges,
} from "../../engine/pages/ranges.js";
import { field, fromJson, pagesField } from "../arguments.js";
import {
  addImages,
  type Excerpt,
  type ExcerptPage,
  omission,
  readText,
  reportOf,
  selectPages,
  slicePage,
  withoutImages,
} from "../documents/excerpt.js";
import { PdfToolError } from "../errors.js";
import { mark, partsOf } from "../prompt/parts.js";
import { createReaderTool, type Reader, type ReaderCall, type ReaderReply, textOf } from "./define-tool.js";
import type { ImageContent, PdfReadArguments, PdfReadDetails, ReaderTool, ReaderToolOptions } from "./types.js";

/** As base64 this stays under the 10 MB at which MCP clients drop the connection. */
const maxImageBytes = 7_000_000;
/** Noise in three channels does not compress. */
const worstBytesPerPixel = 3.1;

const shape = {
  pages: pagesField,
  images: field(
    z.boolean("must be true or false").describe("true also shows pages with charts and pictures; false shows none."),
    fromJson,
  ),
  offset: field(
    z.number("must be a number").min(0, "must be 0 or more").describe("Only to read on, as a reply says."),
    fromJson,
  ),
};

export const pageReader: Reader<typeof shape, PdfReadDetails> = {
  name: "pdf_read",
  label: "Read PDF",
  description:
    "Read pages of a PDF as Markdown, with an image of each scanned page. A reply holds as many of the pages as " +
    "fit, and ends with the pages value that reads on. In a long PDF, find the pages with pdf_search or pdf_outline.",
  shape,
  reply,
};

export const createPdfReadTool = (options: ReaderToolOptions = {}): ReaderTool<PdfReadArguments, PdfReadDetails> =>
  createReaderTool(pageReader, options);

async function reply(
  args: z.output<z.ZodObject<typeof shape>>,
  call: ReaderCall,
): Promise<ReaderReply<PdfReadDetails>> {
  const { document, file, limits, signal, onProgress } = call;
  const pages = args.pages === undefined ? undefined : parsePageRanges(args.pages);
  const selected = selectPages(document.pageCount, pages);
  const pagesTotal = countPages(selected);
  onProgress?.({ pagesDone: 0, pagesTotal });

  const offset = Math.floor(args.offset ?? 0);
  const whole = offset === 0 ? await readText(document, { ...limits, pages, signal }) : undefined;
  const { text, nextOffset } =
    whole && !whole.pages.some((page) => page.cut) ? { text: whole } : await readPart(selected, offset, whole, call);
  const excerpt = args.images === false ? withoutImages(text) : await illustrate(text, args.images, pagesTotal, call);

  const report = reportOf(file.pdf, excerpt);
  const details = nextOffset ? { ...report, nextPages: formatPages(fromCut(selected, excerpt)), nextOffset } : report;
  const parts = partsOf(file.name, excerpt);
  const content = parts.map((part) => (part.type === "text" ? part : imageOf(part.bytes)));
  const advice = adviceOf(details, args.images).map(mark);
  return { content: advice.length > 0 ? [...content, textOf(...advice)] : content, details };
}

/** The selected pages from the one that is being read in parts. Only pages without text can come before it. */
function fromCut(selected: PageRange[], { pages }: Excerpt): PageRange[] {
  const page = pages.at(-1)?.page ?? 1;
  return selected.filter(([, last]) => last >= page).map(([first, last]) => [Math.max(first, page), last]);
}

/** Part of a page that is longer than a reply. It is read alone, since its neighbours can change its Markdown. */
async function readPart(selected: PageRange[], offset: number, start: Excerpt | undefined, call: ReaderCall) {
  const { document, limits, signal } = call;
  const [pages, rest] = splitPageRanges(start ? fromCut(selected, start) : selected, 1);
  const maxTextChars = Number.MAX_SAFE_INTEGER;
  const alone = await readText(document, { pages, maxPages: 1, maxTextChars, signal });
  const page = alone.pages[0] as ExcerptPage;
  if (offset > 0 && offset >= page.text.length) {
    throw new PdfToolError("invalid_argument", `offset is past the end of page ${page.page} of ${call.file.pdf}`);
  }
  const end = endOfPart(page.text, offset, limits.maxTextChars);
  const isLast = end === page.text.length;
  const text: Excerpt = {
    ...(start ?? { ...alone, omitted: omission(isLast ? rest : selected, "max_text_chars") }),
    pages: [...(start?.pages.slice(0, -1) ?? []), { ...slicePage(page, offset, end), ...(!isLast && { cut: true }) }],
  };
  return { text, nextOffset: isLast ? undefined : end };
}

/** After a line or a word if one ends near the limit, and never inside a character. */
function endOfPart(text: string, start: number, room: number): number {
  const limit = start + room;
  if (limit >= text.length) return text.length;
  const ends = ["\n", " "].map((separator) => text.lastIndexOf(separator, limit - 1) + 1);
  return (
    ends.find((end) => end > limit - room / 4) ?? ((text.codePointAt(limit - 1) ?? 0) > 0xffff ? limit + 1 : limit)
  );
}

async function illustrate(text: Excerpt, figures: boolean | undefined, pagesTotal: number, call: ReaderCall) {
  const { document, limits, signal } = call;
  // Whoever asks to see one page gets it, even if its picture was too small to count as a figure.
  const pages = text.pages.map((page): ExcerptPage => (figures && pagesTotal === 1 ? { ...page, figure: true } : page));
  const render = (maxPixels: number) => addImages(document, { ...text, pages }, { maxPixels, figures, signal });
  const excerpt = await render(limits.maxPixels);
  const bytes = excerpt.pages.reduce((sum, { image }) => sum + (image?.bytes.length ?? 0), 0);
  return bytes <= maxImageBytes ? excerpt : render(maxImageBytes / worstBytesPerPixel);
}

function imageOf({ buffer, byteOffset, length }: Uint8Array): ImageContent {
  return { type: "image", data: Buffer.from(buffer, byteOffset, length).toString("base64"), mimeType: "image/png" };
}

function adviceOf({ nextPages, nextOffset, figurePages }: PdfReadDetails, images?: boolean): string[] {
  const more = [nextOffset && `offset: ${nextOffset}`, images !== undefined && `images: ${images}`];
  const readOn = [`pages: "${nextPages}"`, ...more].filter(Boolean).join(" and ");
  const seeFigures = `To see the figures, ask again with pages: "${formatPages(figurePages)}" and images: true.`;
  return [
    ...(images === undefined && figurePages.length > 0 ? [seeFigures] : []),
    ...(nextPages ? [`To read on, ask again with ${readOn}.`] : []),
  ];
}
