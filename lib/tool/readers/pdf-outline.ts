import { z } from "zod";
import { describeUnoutlined } from "../../engine/notices.js";
import type { OutlineEntry } from "../../engine/types.js";
import { shortened } from "../../shortened.js";
import { digits, field, fromJson } from "../arguments.js";
import { findOptions } from "../choice/find-options.js";
import { PdfToolError } from "../errors.js";
import { escapeUntrusted, legend, mark, placeOf } from "../prompt/marks.js";
import { pageCountOf } from "../prompt/notes.js";
import {
  createReaderTool,
  type Reader,
  type ReaderCall,
  type ReaderReply,
  textOf,
  walkOptions,
} from "./define-tool.js";
import { countFitting } from "./reply-room.js";
import type { PdfOutlineArguments, PdfOutlineDetails, ReaderTool, ReaderToolOptions } from "./types.js";

const maxIndent = 8;
const maxTitleChars = 200;
/** No entry takes fewer characters, which bounds how many are tried. */
const minLineChars = 10;

const shape = {
  maxLevel: field(
    z
      .number("must be a number")
      .min(1, "must be 1 or more")
      .describe("1 gives only the chapters. Default: every level."),
    fromJson,
  ),
  cursor: field(z.string("must be a string").trim().describe("Only to get more entries, as a reply says."), digits),
};

export const outlineReader: Reader<typeof shape, PdfOutlineDetails> = {
  name: "pdf_outline",
  label: "PDF outline",
  description:
    "Give a PDF's page count and table of contents: its bookmarks, or else the headings in its text, each with the " +
    "page to pass to pdf_read.",
  shape,
  reply,
};

export const createPdfOutlineTool = (
  options: ReaderToolOptions = {},
): ReaderTool<PdfOutlineArguments, PdfOutlineDetails> => createReaderTool(outlineReader, options);

async function reply(
  args: z.output<z.ZodObject<typeof shape>>,
  call: ReaderCall,
): Promise<ReaderReply<PdfOutlineDetails>> {
  const { session, document, limits } = call;
  const { file, pageCount } = session;
  const { maxLevel = Number.POSITIVE_INFINITY, cursor } = args;
  const failedPages: number[] = [];
  const onPageError = (page: number) => failedPages.push(page);
  const all = await document.outline({ ...walkOptions(call), ...findOptions(session), onPageError });
  const start = Number(cursor ?? 0);
  if (start !== 0 && !all[start]) {
    throw new PdfToolError("invalid_argument", `cursor must be the one that the last outline of ${file.pdf} gave`);
  }

  const wanted = all.filter(({ level }, index) => index >= start && level <= maxLevel);
  const entries = wanted
    .slice(0, Math.ceil(limits.maxTextChars / minLineChars))
    .map((entry) => ({ ...entry, title: shortened(entry.title, maxTitleChars) }));
  const lines = entries.map(lineOf);
  const title = `Outline of "${file.name}", ${pageCountOf({ pageCount })}`;
  const sameLevel = args.maxLevel === undefined ? "; or with maxLevel, for an overview" : ` and maxLevel: ${maxLevel}`;
  const replyWith = (count: number): ReaderReply<PdfOutlineDetails> => {
    const next = wanted[count];
    const nextCursor = next && String(all.indexOf(next));
    const notes = [
      ...(all.length === 0 ? ["It has no bookmarks, and no headings were found. Use pdf_search or pdf_read."] : []),
      ...(failedPages.length > 0 ? [describeUnoutlined(failedPages)] : []),
      ...(nextCursor ? [`For more entries, ask again with cursor: "${nextCursor}"${sameLevel}.`] : []),
    ];
    return {
      content: [textOf(mark(legend), mark(title), ...lines.slice(0, count), ...notes.map(mark))],
      details: { pageCount, entries: entries.slice(0, count), ...(nextCursor && { nextCursor }) },
    };
  };
  return replyWith(countFitting(entries.length, (count) => replyWith(count).content, limits));
}

const lineOf = (entry: OutlineEntry) =>
  `${"  ".repeat(Math.min(entry.level - 1, maxIndent))}- ${escapeUntrusted(entry.title)} ${mark(placeOf(entry))}`;
