import { describeUnoutlined } from "../../engine/notices.js";
import type { OutlineEntry } from "../../engine/types.js";
import { parseArguments, UsageError } from "../arguments.js";
import { writeJson, writeLine, writeNote } from "../output.js";
import { findFlags, findFlagsHelp, withPdf } from "./command.js";

const help = `Usage: pdf-pincer outline <file|URL|-> [flags]

Prints a line for each bookmark, or for each heading if there are no bookmarks: its page, a tab, and its title.

${findFlagsHelp}`;

const maxIndent = 20;

function lineOf({ title, level, page, label }: OutlineEntry): string {
  const printed = label === undefined ? "" : ` (printed as ${JSON.stringify(label)})`;
  return `${page ?? "-"}\t${"  ".repeat(Math.min(level - 1, maxIndent))}${title}${printed}`;
}

export async function runOutline(args: string[]): Promise<void> {
  const { values, positionals } = parseArguments(args, findFlags);
  if (values.help) return writeLine(help);
  const [source, extra] = positionals;
  if (extra !== undefined) throw new UsageError(`Unexpected extra argument: ${extra}`);

  const failedPages: number[] = [];
  const entries = await withPdf(source, values, (document, reading) =>
    document.outline({ ...reading, onPageError: (page) => failedPages.push(page) }),
  );
  if (failedPages.length > 0) writeNote(describeUnoutlined(failedPages));
  if (values.json) return writeJson(entries);
  writeLine(entries.map(lineOf).join("\n"));
  if (entries.length === 0) writeNote("The PDF has no bookmarks, and no headings were found.");
}
