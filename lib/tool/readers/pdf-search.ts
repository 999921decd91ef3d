import { z } from "zod";
import { describeUnsearched } from "../../engine/notices.js";
import { defaultHitLimit } from "../../engine/search/search.js";
import type { SearchResult } from "../../engine/types.js";
import { digits, field, fromJson } from "../arguments.js";
import { escapeUntrusted, legend, mark, markThenQuote, placeOf } from "../prompt/marks.js";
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
import type { PdfSearchArguments, PdfSearchDetails, ReaderTool, ReaderToolOptions } from "./types.js";

const maxHits = 100;
const maxPageListChars = 1000;
/** Stands for the real cursor while a reply is measured. */
const longCursor = "p1000000c100000000";

const noQuery = "required: provide the words to find";
const shape = {
  query: z.preprocess(digits, z.string(noQuery).trim().min(1, noQuery).describe("A word or an exact phrase.")),
  limit: field(
    z
      .number("must be a number")
      .min(1, "must be 1 or more")
      .describe(`Hits in one reply. Default ${defaultHitLimit}, at most ${maxHits}.`),
    fromJson,
  ),
  cursor: field(z.string("must be a string").trim().describe("Only to get more hits, as a reply says.")),
};

export const searchReader: Reader<typeof shape, PdfSearchDetails> = {
  name: "pdf_search",
  label: "Search PDF",
  description:
    "Find a word or phrase in a PDF of any length. Gives the page and the surrounding text of each hit, and names " +
    "the pages that have no text to search. Case, accents and line breaks are ignored; there are no wildcards or operators.",
  shape,
  reply,
};

export const createPdfSearchTool = (
  options: ReaderToolOptions = {},
): ReaderTool<PdfSearchArguments, PdfSearchDetails> => createReaderTool(searchReader, options);

async function reply(
  args: z.output<z.ZodObject<typeof shape>>,
  call: ReaderCall,
): Promise<ReaderReply<PdfSearchDetails>> {
  const { document, file, pageCount, callOptions } = call.session;
  const search = (limit: number) =>
    document.search(args.query, { limit, cursor: args.cursor, ...callOptions, ...walkOptions(call) });
  const found = await search(Math.min(args.limit ?? defaultHitLimit, maxHits));

  const hiding = await pagesWithHiddenText([...new Set(found.hits.map(({ page }) => page))], call);
  const title = `Hits in "${file.name}", ${pageCountOf({ pageCount })}`;
  const contentOf = (result: SearchResult) => [textOf(mark(legend), mark(title), ...linesOf(result, hiding))];
  const firstHits = (count: number) => ({ ...found, hits: found.hits.slice(0, count), nextCursor: longCursor });
  const count = countFitting(found.hits.length, (count) => contentOf(firstHits(count)), call.limits);
  // Only a search knows the cursor that follows a hit.
  const result = count < found.hits.length ? await search(count) : found;
  return { content: contentOf(result), details: { pageCount, ...result } };
}

function linesOf({ hits, unsearched, notices = [], nextCursor }: SearchResult, hiding: ReadonlySet<number>): string[] {
  const hasPictures = unsearched.some(({ reason }) => reason === "scan" || reason === "garbled");
  return [
    ...hits.map((hit) => {
      const warning = hiding.has(hit.page) ? ", may quote hidden text, which a reader of the page cannot see" : "";
      return `${mark(placeOf(hit) + warning)} ${escapeUntrusted(hit.snippet)}`;
    }),
    ...(hits.length === 0 ? [mark("No hits.")] : []),
    ...unsearched.map(({ pages, reason }) => mark(describeUnsearched({ pages: firstOf(pages), reason }))),
    ...(hasPictures ? [mark("pdf_read shows scanned and garbled pages as images.")] : []),
    ...notices.map((notice) => markThenQuote("About the file:", notice)),
    ...(nextCursor ? [mark(`For more hits, ask again with cursor: "${nextCursor}".`)] : []),
  ];
}

/** A search does not look for hidden text. */
async function pagesWithHiddenText(pages: number[], { session }: ReaderCall): Promise<Set<number>> {
  const { signal } = session.callOptions;
  const options = { mode: "text", inspect: true, pages, maxTextChars: Number.MAX_SAFE_INTEGER, signal } as const;
  const result = await session.document.extract(options);
  return new Set(result.pages.filter(({ hidden }) => hidden?.length).map(({ page }) => page));
}

const firstOf = (pages: string) =>
  pages.length > maxPageListChars ? `${pages.slice(0, pages.lastIndexOf(",", maxPageListChars))} and more` : pages;
