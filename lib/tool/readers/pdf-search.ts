import { z } from "zod";
import { defaultHitLimit, describeUnsearched } from "../../engine/search/search.js";
import { digits, field, fromJson } from "../arguments.js";
import { pageCountOf } from "../prompt/notes.js";
import { escapeUntrusted, legend, mark } from "../prompt/parts.js";
import { createReaderTool, placeOf, type ReaderCall, type ReaderReply, textOf, walkOptions } from "./define-tool.js";
import type { PdfSearchArguments, PdfSearchDetails, ReaderTool, ReaderToolOptions } from "./types.js";

const mostHits = 100;
/** A snippet at its longest, with its page. */
const charsPerHit = 400;
const longestPageList = 1000;

const noQuery = "required: provide the words to find";
const shape = {
  query: z.preprocess(digits, z.string(noQuery).trim().min(1, noQuery).describe("A word or an exact phrase.")),
  limit: field(
    z
      .number("must be a number")
      .min(1, "must be 1 or more")
      .describe(`Hits in one reply. Default ${defaultHitLimit}, at most ${mostHits}.`),
    fromJson,
  ),
  cursor: field(z.string("must be a string").trim().describe("Only to get more hits, as a reply says.")),
};

export function createPdfSearchTool(options: ReaderToolOptions = {}): ReaderTool<PdfSearchArguments, PdfSearchDetails> {
  const description =
    "Find a word or phrase in a PDF of any length. Gives the page and the surrounding text of each hit, and names " +
    "the pages that have no text to search. Case, accents and line breaks are ignored; there are no wildcards or operators.";
  return createReaderTool({ name: "pdf_search", label: "Search PDF", description, shape, reply }, options);
}

async function reply(
  args: z.output<z.ZodObject<typeof shape>>,
  call: ReaderCall,
): Promise<ReaderReply<PdfSearchDetails>> {
  const { document, file, limits } = call;
  const { pageCount } = document;
  const result = await document.search(args.query, {
    limit: Math.min(args.limit ?? defaultHitLimit, mostHits, limits.maxTextChars / charsPerHit),
    cursor: args.cursor,
    ...walkOptions(call),
  });
  const { hits } = result;
  const { pages } = await inspect([...new Set(hits.map(({ page }) => page))], call);
  const hiding = new Set(pages.filter(({ hidden }) => hidden?.length).map(({ page }) => page));

  const gaps = result.unsearched.map(({ pages, reason }) => ({ pages: firstOf(pages), reason }));
  const notes = [
    ...(hits.length === 0 ? ["No hits."] : []),
    ...gaps.map(describeUnsearched),
    ...(gaps.some(({ reason }) => reason === "scan" || reason === "garbled")
      ? ["pdf_read shows scanned and garbled pages as images."]
      : []),
    ...(result.notices ?? []),
    ...(result.nextCursor ? [`For more hits, ask again with cursor: "${result.nextCursor}".`] : []),
  ];
  const lines = hits.map((hit) => {
    const warning = hiding.has(hit.page) ? ", may quote hidden text, which a reader of the page cannot see" : "";
    return `${mark(placeOf(hit) + warning)} ${escapeUntrusted(hit.snippet)}`;
  });
  const title = `Hits in "${file.name}", ${pageCountOf({ pageCount })}`;
  return {
    content: [textOf(mark(legend), mark(title), ...lines, ...notes.map(mark))],
    details: { pageCount, ...result, hits },
  };
}

/** A search does not look for hidden text. */
const inspect = (pages: number[], { document, signal }: ReaderCall) =>
  document.extract({ mode: "text", inspect: true, pages, maxTextChars: Number.MAX_SAFE_INTEGER, signal });

const firstOf = (pages: string) =>
  pages.length > longestPageList ? `${pages.slice(0, pages.lastIndexOf(",", longestPageList))} and more` : pages;
