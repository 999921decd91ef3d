import pLimit from "p-limit";
import { minChunkChars } from "../../engine/chunks/chunker.js";
import { checkLanguages } from "../../engine/ocr/models.js";
import { toOcrSettings } from "../../engine/ocr/recognizer.js";
import { usableCores } from "../../engine/runtime/host.js";
import { createEngine } from "../../index.js";
import {
  choice,
  parseArguments,
  passwordFlags,
  positiveInteger,
  readPassword,
  rejectUnused,
  UsageError,
} from "../arguments.js";
import { ocrFlagNames, ocrFlags, ocrFlagsHelp, readOcrFlags } from "../ocr-flags.js";
import { writeLine, writeNote } from "../output.js";
import { expandPaths } from "../paths.js";
import { Converter } from "./converter.js";
import { formats } from "./formats.js";
import { findInputs, withDistinctNames } from "./plan.js";
import { ProgressBar } from "./progress.js";
import { Staging } from "./staging.js";

const flags = {
  ...passwordFlags,
  ...ocrFlags,
  "no-ocr": { type: "boolean" },
  "output-dir": { type: "string" },
  format: { type: "string" },
  figures: { type: "boolean" },
  "max-chars": { type: "string" },
  quiet: { type: "boolean", short: "q" },
  help: { type: "boolean", short: "h" },
} as const;

const help = `Usage: pdf-pincer convert <file|folder>... --output-dir <dir> [flags]

Writes each PDF whole, with no limit on pages or text, and reads scans with OCR. A folder's PDFs keep their subfolders.
A file that fails does not stop the rest. The exit code is 1 if any file or page failed.

  --format <format>       markdown (.md, the default), text (.txt), json (.json, with blocks) or chunks (.jsonl)
  --figures               With markdown: write figures to <name>.figures/, and link them
  --max-chars <n>         With chunks: the longest chunk. Default 2000
  --no-ocr                Leave scans unread
${ocrFlagsHelp}
  --password <text>, --password-file <file>
  -q, --quiet             Report only failures`;

export async function runConvert(args: string[]): Promise<void> {
  const { values, positionals } = parseArguments(args, flags);
  if (values.help) return writeLine(help);
  const outputDir = values["output-dir"];
  if (positionals.length === 0 || !outputDir)
    throw new UsageError("convert requires files or folders, and --output-dir <dir>");
  const formatName = choice("format", values.format, ["markdown", "text", "json", "chunks"]) ?? "markdown";
  if (formatName !== "markdown") rejectUnused(values, "unless the format is markdown", "figures");
  if (formatName !== "chunks") rejectUnused(values, "unless the format is chunks", "max-chars");
  if (values["no-ocr"]) rejectUnused(values, "with --no-ocr", ...ocrFlagNames);
  const maxChars = positiveInteger("max-chars", values["max-chars"]);
  if (maxChars && maxChars < minChunkChars) throw new UsageError(`--max-chars must be at least ${minChunkChars}`);
  const { ocr, ocrDataDir } = readOcrFlags({ ...values, ocr: !values["no-ocr"] });
  // Otherwise each file would fail with the same message.
  if (ocr) checkLanguages(toOcrSettings(ocr)?.languages ?? [], ocrDataDir);
  const options = { password: await readPassword(values), ocr, maxChars };
  const format = formats[formatName];
  const isQuiet = values.quiet === true;

  const { inputs, unreadable } = await findInputs(await expandPaths(positionals));
  if (inputs.length + unreadable.length === 0) throw new Error(`There is no PDF in ${positionals.join(" or ")}`);
  const named = withDistinctNames(inputs, outputDir, format.ending);
  for (const [index, { path, name }] of named.entries()) {
    if (!isQuiet && name !== inputs[index]?.name)
      writeNote(`${path}: its name is taken, so it becomes ${name}${format.ending}`);
  }

  // The number of files under way is what bounds their bytes.
  await using engine = await createEngine({ ocrDataDir, maxQueuedMb: Number.MAX_SAFE_INTEGER });
  const staging = new Staging(outputDir);
  const progress = new ProgressBar(named.length, isQuiet);
  const converter = new Converter({
    engine,
    format,
    options,
    withFigures: values.figures === true,
    isQuiet,
    staging,
    progress,
  });
  for (const { path, error } of unreadable) converter.fail(path, error);
  // A long file keeps every core busy by itself. Short ones need a file a core, and one more that is being opened.
  await pLimit(usableCores() + 1).map(named, (input) => converter.convert(input));
  progress.stop();

  const { totals } = converter;
  if (totals.failed + totals.failedPages > 0) process.exitCode = 1;
  if (!isQuiet || process.exitCode) writeNote(summaryOf(totals, outputDir));
}

const counted = (count: number, thing: string) => `${count} ${thing}${count === 1 ? "" : "s"}`;

function summaryOf({ converted, failed, pages, unreadPages }: Converter["totals"], outputDir: string): string {
  return [
    `Converted ${converted} of ${counted(converted + failed, "file")} (${counted(pages, "page")}) to ${outputDir}.`,
    ...(failed > 0 ? [`${counted(failed, "file")} failed.`] : []),
    ...(unreadPages > 0 ? [`${counted(unreadPages, "page")} could not be read.`] : []),
  ].join(" ");
}
