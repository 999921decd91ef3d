import { describeUnsearched } from "../../engine/notices.js";
import { Phrase } from "../../engine/search/phrase.js";
import { parseArguments, positiveInteger, UsageError } from "../arguments.js";
import { readOcrFlags } from "../ocr-flags.js";
import { writeJson, writeLine, writeNote } from "../output.js";
import { findFlags, findFlagsHelp, withPdf } from "./command.js";

const flags = {
  ...findFlags,
  rank: { type: "boolean" },
  pages: { type: "string" },
  limit: { type: "string" },
  cursor: { type: "string" },
} as const;

const help = `Usage: pdf-pincer search <file|URL|-> <words>... [flags]

Prints a line for each hit: its page, a tab, and the text around it. The words are one phrase. Case, accents,
ligatures and line breaks are ignored. Pages with no text to search are named on stderr.

  --rank                  Take the words as a question, and print the best pages, best first
  --pages <range>         Search only these, such as 1,3,7-9
  --limit <n>             Default: every hit, or 20 pages with --rank
  --cursor <cursor>       Go on from where --limit stopped
${findFlagsHelp}`;

export async function runSearch(args: string[]): Promise<void> {
  const { values, positionals } = parseArguments(args, flags);
  if (values.help) return writeLine(help);
  const [source, ...words] = positionals;
  const query = words.join(" ");
  if (new Phrase(query).isEmpty) throw new UsageError("search requires a PDF, then the words to find");
  const limit = positiveInteger("limit", values.limit) ?? (values.rank ? undefined : Number.MAX_SAFE_INTEGER);
  const options = { limit, rank: values.rank, range: values.pages, cursor: values.cursor };

  const result = await withPdf(source, values, (document, reading) =>
    document.search(query, { ...reading, ...options }),
  );
  if (values.json) return writeJson(result);
  writeLine(result.hits.map(({ page, snippet }) => `${page}\t${snippet}`).join("\n"));
  if (result.hits.length === 0) writeNote("No hits.");
  for (const gap of result.unsearched) writeNote(describeUnsearched(gap));
  const hasPictures = result.unsearched.some(({ reason }) => reason === "scan" || reason === "garbled");
  if (hasPictures && !readOcrFlags(values).ocr) writeNote("Add --ocr to search those pages too.");
  for (const notice of result.notices ?? []) writeNote(notice);
  if (result.nextCursor) writeNote(`There are more hits. Go on with --cursor ${result.nextCursor}`);
}
