import { z } from "zod";
import type { OutlineEntry } from "../../engine/types.js";
import { digits, field, fromJson } from "../arguments.js";
import { PdfToolError } from "../errors.js";
import { pageCountOf } from "../prompt/notes.js";
import { escapeUntrusted, legend, mark } from "../prompt/parts.js";
import {
  createReaderTool,
  placeOf,
  type ReaderCall,
  type ReaderReply,
  shortened,
  textOf,
  walkOptions,
} from "./define-tool.js";
import type { PdfOutlineArguments, PdfOutlineDetails, ReaderTool, ReaderToolOptions } from "./types.js";

const deepestIndent = 8;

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

export function createPdfOutlineTool(
  options: ReaderToolOptions = {},
): ReaderTool<PdfOutlineArguments, PdfOutlineDetails> {
  const description =
    "Give a PDF's page count and table of contents: its bookmarks, or else the headings in its text, each with the " +
    "page to pass to pdf_read.";
  return createReaderTool({ name: "pdf_outline", label: "PDF outline", description, shape, reply }, options);
}

async function reply(
  args: z.output<z.ZodObject<typeof shape>>,
  call: ReaderCall,
): Promise<ReaderReply<PdfOutlineDetails>> {
  const { document, file, limits } = call;
  const { maxLevel = Number.POSITIVE_INFINITY, cursor } = args;
  const { pageCount } = document;
  const all = await document.outline(walkOptions(call));
  const start = Number(cursor ?? 0);
  if (start !== 0 && !all[start]) {
    throw new PdfToolError("invalid_argument", `cursor must be the one that the last outline of ${file.pdf} gave`);
  }

  const entries: OutlineEntry[] = [];
  let room = limits.maxTextChars;
  let nextCursor: string | undefined;
  for (const [index, found] of all.entries()) {
    if (index < start || found.level > maxLevel) continue;
    const entry = { ...found, title: shortened(found.title) };
    room -= lineOf(entry).length + 1;
    if (room < 0 && entries.length > 0) {
      nextCursor = String(index);
      break;
    }
    entries.push(entry);
  }

  const sameLevel = args.maxLevel === undefined ? "; or with maxLevel, for an overview" : ` and maxLevel: ${maxLevel}`;
  const notes = [
    ...(all.length === 0 ? ["It has no bookmarks, and no headings were found. Use pdf_search or pdf_read."] : []),
    ...(nextCursor ? [`For more entries, ask again with cursor: "${nextCursor}"${sameLevel}.`] : []),
  ];
  const title = `Outline of "${file.name}", ${pageCountOf({ pageCount })}`;
  return {
    content: [textOf(mark(legend), mark(title), ...entries.map(lineOf), ...notes.map(mark))],
    details: { pageCount, entries, ...(nextCursor && { nextCursor }) },
  };
}

const lineOf = (entry: OutlineEntry) =>
  `${"  ".repeat(Math.min(entry.level - 1, deepestIndent))}- ${escapeUntrusted(entry.title)} ${mark(placeOf(entry))}`;
