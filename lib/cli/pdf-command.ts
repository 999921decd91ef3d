import { PdfError } from "../engine/errors.js";
import { type InlineImageMode, renderInlineImages } from "../engine/render/inline-images.js";
import type { OpenPdfOptions, PdfImage, PdfInput } from "../engine/types.js";
import { expandHome } from "../environment.js";
import { requireFromPackage } from "../package-root.js";
import {
  byteCount,
  choice,
  parseArguments,
  passwordFlags,
  positiveInteger,
  positiveNumber,
  readPassword,
  rejectBoth,
  UsageError,
} from "./arguments.js";
import { help } from "./help.js";
import { ocrFlags } from "./ocr-flags.js";
import { writeLine, writeNote } from "./output.js";

const text = { type: "string" } as const;
const toggle = { type: "boolean" } as const;

/** As in clawpdf, `extract` and `render` accept each other's flags that it has, and some that change nothing. */
const flags = {
  ...passwordFlags,
  ...ocrFlags,
  help: { ...toggle, short: "h" },
  version: toggle,
  json: toggle,
  plain: toggle,
  quiet: { ...toggle, short: "q" },
  verbose: { ...toggle, short: "v" },
  "no-color": toggle,
  "no-input": toggle,
  "fetch-max-bytes": text,
  mode: text,
  format: text,
  pages: text,
  page: text,
  "max-pages": text,
  "max-text-chars": text,
  "min-text-chars": text,
  dpi: text,
  scale: text,
  "max-pixels": text,
  "max-dimension": text,
  forms: toggle,
  "no-forms": toggle,
  inline: text,
  output: { ...text, short: "o" },
  "output-dir": text,
  outdir: text,
} as const;

export const maxPagesInOneCall = 100_000;

/** Reads the command line of `extract` or `render`. Returns nothing once it has answered `--help` or `--version`. */
export function parsePdfCommand(args: string[]) {
  const { values, positionals, tokens } = parseArguments(args, flags);
  if (values.help || values.version) {
    writeLine(values.help ? help : requireFromPackage<{ version: string }>("./package.json").version);
    return undefined;
  }
  const [source, extra] = positionals;
  if (extra !== undefined) throw new UsageError(`Unexpected extra argument: ${extra}`);
  rejectBoth(values, "json", "plain");
  rejectBoth(values, "quiet", "verbose");
  rejectBoth(values, "dpi", "scale");
  const count = (name: "page" | (`m${"ax" | "in"}-${string}` & keyof typeof flags)) =>
    positiveInteger(name, values[name]);
  const inline = choice("inline mode", values.inline, ["auto", "kitty", "iterm", "none"]) ?? "none";
  if (values.json && inline !== "none") throw new UsageError("--inline is not supported with --json output");
  const maxPages = count("max-pages");
  if (maxPages && maxPages > maxPagesInOneCall) throw new UsageError(`--max-pages cannot exceed ${maxPagesInOneCall}`);
  const lastFormsFlag = tokens
    .filter((token) => token.kind === "option")
    .findLast(({ name }) => name.endsWith("forms"));
  return {
    source,
    values,
    inline,
    maxPages,
    mode: choice("mode", values.mode, ["auto", "text", "images", "both"]) ?? "text",
    format: choice("format", values.format, ["text", "markdown"]),
    page: count("page"),
    maxTextChars: count("max-text-chars"),
    minTextChars: count("min-text-chars"),
    maxPixels: count("max-pixels"),
    maxDimension: count("max-dimension"),
    dpi: positiveNumber("dpi", values.dpi),
    scale: positiveNumber("scale", values.scale),
    forms: lastFormsFlag && lastFormsFlag.name === "forms",
    fetchMaxBytes: byteCount("fetch-max-bytes", values["fetch-max-bytes"]),
    outputDir: values["output-dir"] ?? values.outdir,
  };
}

/** Runs `work` on the command's file, URL or standard input, and sees to it that a failure names which. */
export async function withInput<Result>(
  {
    source,
    values,
    fetchMaxBytes,
  }: { source?: string; values: Parameters<typeof readPassword>[0]; fetchMaxBytes?: number },
  work: (input: PdfInput, options: OpenPdfOptions) => Promise<Result>,
): Promise<Result> {
  const path = source && source !== "-" ? expandHome(source) : undefined;
  if (!path && process.stdin.isTTY)
    throw new UsageError("Missing input file. Pass <file>, -, or pipe PDF bytes on stdin.");
  const password = await readPassword(values);
  try {
    const input = path || Buffer.concat(await process.stdin.toArray());
    return await work(input, { password, fetchMaxBytes });
  } catch (error) {
    if (error instanceof PdfError) error.file ??= path || "standard input";
    throw error;
  }
}

export const imageFileName = (page: number) => `page-${page}.png`;

/** `savedTo` is where the images also went, for a terminal that cannot show them. */
export function showInline(mode: InlineImageMode, pages: Pick<PdfImage, "page" | "bytes">[], savedTo?: string): void {
  const images = pages.map(({ page, bytes }) => ({ data: bytes, name: imageFileName(page), label: `Page ${page}` }));
  const { rendered } = renderInlineImages({ images, mode, env: process.env, stdout: process.stdout });
  if (rendered === 0)
    writeNote(`${savedTo ? `Saved to ${savedTo}. ` : ""}Inline images unavailable for this terminal.`);
}
