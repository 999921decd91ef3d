import { z } from "zod";
import { describeUnsearched } from "../../engine/notices.js";
import { defaultHitLimit, isRankedCursor } from "../../engine/search/search.js";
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
const maxQueryChars = 10_000;
const maxPageListChars = 1000;
/** Stands for the real cursor while a reply is measured. */
const longCursor = "p1000000c100000000";

const noQuery = "required: provide the words to find";
const shape = {
  query: z.preprocess(
    digits,
    z
      .string(noQuery)
      .trim()
      .min(1, noQuery)
      .max(maxQueryChars, `must be at most ${maxQueryChars} characters`)
      .describe("A word or an exact phrase; with rank, a question or keywords."),
  ),
  rank: field(
    z.boolean("must be true or false").describe("Give the pages that bear most on the query, best first."),
    fromJson,
  ),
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
    "Search a PDF of any length. Gives the page and the surrounding text of each hit of a word or phrase; with rank, " +
    "or if there is no exact hit, the best pages for the query's words. Case, accents and line breaks are ignored; " +
    "there are no wildcards or operators.",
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
  const { document } = call;
  const { file, pageCount } = call.session;
  const search = (limit: number, rank: boolean) =>
    document.search(args.query, { limit, rank, cursor: args.cursor, ...walkOptions(call) });
  const limit = Math.min(args.limit ?? defaultHitLimit, maxHits);
  const wantsRank = args.rank === true || isRankedCursor(args.cursor);
  const asked = await search(limit, wantsRank);
  const isFallback = !wantsRank && !args.cursor && asked.hits.length === 0;
  const found = isFallback ? await search(limit, true) : asked;
  const ranked = wantsRank || (isFallback && found.hits.length > 0);

  const where = `"${file.name}", ${pageCountOf({ pageCount })}`;
  const title = ranked
    ? `${isFallback ? "No exact hit. " : ""}Pages ranked by the query's words, best first, in ${where}`
    : `Hits in ${where}`;
  const contentOf = (result: SearchResult) => [textOf(mark(legend), mark(title), ...linesOf(result))];
  const firstHits = (count: number) => ({ ...found, hits: found.hits.slice(0, count), nextCursor: longCursor });
  const count = countFitting(found.hits.length, (count) => contentOf(firstHits(count)), call.limits);
  // Only a search knows the cursor that follows a hit.
  const result = count < found.hits.length ? await search(count, ranked) : found;
  return { content: contentOf(result), details: { pageCount, ...result, ...(ranked && { ranked }) } };
}

function linesOf({ hits, unsearched, notices = [], nextCursor }: SearchResult): string[] {
  const hasPictures = unsearched.some(({ reason }) => reason === "scan" || reason === "garbled");
  return [
    ...hits.map((hit) => {
      const warning = hit.hidden ? ", may quote hidden text, which a reader of the page cannot see" : "";
      return `${mark(placeOf(hit) + warning)} ${escapeUntrusted(hit.snippet)}`;
    }),
    ...(hits.length === 0 ? [mark("No hits.")] : []),
    ...unsearched.map(({ pages, reason }) => mark(describeUnsearched({ pages: firstOf(pages), reason }))),
    ...(hasPictures ? [mark("pdf_read shows scanned and garbled pages as images.")] : []),
    ...notices.map((notice) => markThenQuote("About the file:", notice)),
    ...(nextCursor ? [mark(`For more hits, ask again with cursor: "${nextCursor}".`)] : []),
  ];
}

const firstOf = (pages: string) =>
  pages.length > maxPageListChars ? `${pages.slice(0, pages.lastIndexOf(",", maxPageListChars))} and more` : pages;
