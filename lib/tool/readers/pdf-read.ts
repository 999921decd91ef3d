import { z } from "zod";
import {
  clipPageRanges,
  countPages,
  formatPages,
  parsePageRanges,
  splitPageRanges,
} from "../../engine/pages/ranges.js";
import { field, fromJson, pagesField } from "../arguments.js";
import { type Excerpt, type ExcerptPage, keepPages, omission, selectPages, slicePage } from "../documents/excerpt.js";
import { PdfToolError } from "../errors.js";
import { createReaderTool, type Reader, type ReaderCall } from "./define-tool.js";
import { readRegion, regionField } from "./read-region.js";
import { type ReadReply, type ReadRequest, writeReply } from "./read-reply.js";
import { countFitting, fits, imageLimitsOf } from "./reply-room.js";
import type { PdfReadArguments, PdfReadDetails, ReaderTool, ReaderToolOptions } from "./types.js";

/** However little room our marks leave, so that reading on makes progress. */
const minPartChars = 50;

const shape = {
  pages: pagesField,
  images: field(
    z.boolean("must be true or false").describe("true also shows pages with charts and pictures; false shows none."),
    fromJson,
  ),
  region: regionField,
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

async function reply(args: z.output<z.ZodObject<typeof shape>>, call: ReaderCall): Promise<ReadReply> {
  const { session, limits, onProgress } = call;
  const pages = args.pages === undefined ? undefined : parsePageRanges(args.pages);
  const request = { selected: selectPages(session.pageCount, pages), images: args.images, call };
  onProgress?.({ pagesDone: 0, pagesTotal: countPages(request.selected) });
  if (args.region) return readRegion(args.region, request);

  const offset = Math.floor(args.offset ?? 0);
  if (offset > 0) return readPart(request, offset);
  const excerpt = await complete(await session.readText({ ...limits, pages }), request);
  const whole = excerpt.pages.filter(({ cut }) => !cut).map(({ page }) => page);
  const replyOf = (count: number) => writeReply(keepPages(excerpt, whole.slice(0, count), "max_text_chars"), request);
  const fitted = replyOf(countFitting(whole.length, (count) => replyOf(count).content, limits));
  const isDone = whole.length > 0 ? fits(fitted.content, limits) : excerpt.pages.length === 0;
  return isDone ? fitted : readPart(request, 0, excerpt);
}

/** Adds images, or text from OCR, where the pages' own text does not stand for them. */
function complete(text: Excerpt, { selected, images, call: { session, limits } }: ReadRequest): Promise<Excerpt> {
  if (images === false) return session.withoutImages(text);
  // Whoever asks to see one page gets it, even if its picture was too small to count as a figure.
  const showsAny = images && countPages(selected) === 1;
  const pages = text.pages.map((page): ExcerptPage => (showsAny ? { ...page, figure: true } : page));
  return session.addImages({ ...text, pages }, { ...imageLimitsOf(limits), figures: images });
}

/**
 * Part of a page that is longer than a reply. It is read alone, since its neighbours can change its Markdown. `start` is
 * the read that found it too long, in which pages before it may have failed.
 */
async function readPart(request: ReadRequest, offset: number, start?: Excerpt): Promise<ReadReply> {
  const { session, limits } = request.call;
  const failed = clipPageRanges(request.selected, (start?.pages[0]?.page ?? 1) - 1);
  const [, selected] = splitPageRanges(request.selected, countPages(failed));
  const [pages, rest] = splitPageRanges(selected, 1);
  const text = await session.readText({ pages, maxPages: 1, maxTextChars: Number.MAX_SAFE_INTEGER });
  const alone = await complete(text, request);
  const page = alone.pages[0] as ExcerptPage;
  if (offset > 0 && offset >= page.text.length) {
    throw new PdfToolError("invalid_argument", `offset is past the end of page ${page.page} of ${session.file.pdf}`);
  }

  const replyTo = (end: number) => {
    const isLast = end >= page.text.length;
    const unread = omission(isLast ? rest : selected, "max_text_chars");
    const part: Excerpt = {
      ...alone,
      pages: [{ ...slicePage(page, offset, end), ...(!isLast && { cut: true }) }],
      omitted: [...omission(failed, "page_error"), ...alone.omitted, ...unread],
      notices: [...alone.notices, ...(start?.notices ?? [])],
    };
    return writeReply(part, request, isLast ? undefined : { nextPages: formatPages(selected), nextOffset: end });
  };
  const maxChars = Math.min(page.text.length - offset, Math.max(limits.maxTextChars, minPartChars));
  const room = countFitting(maxChars, (chars) => replyTo(offset + chars).content, limits, minPartChars);
  return replyTo(endOfPart(page.text, offset, room));
}

/** After a line or a word if one ends near the limit, and never inside a character. */
function endOfPart(text: string, start: number, room: number): number {
  const limit = start + room;
  if (limit >= text.length) return text.length;
  const ends = ["\n", " "].map((separator) => text.lastIndexOf(separator, limit - 1) + 1);
  return (
    ends.find((end) => end > limit - room / 4) ?? ((text.codePointAt(limit - 1) ?? 0) > 0xffff ? limit - 1 : limit)
  );
}
