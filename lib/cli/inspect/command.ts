import { writeFile } from "node:fs/promises";
import { oneLine } from "../../engine/text/marked-text.js";
import type { Block } from "../../engine/types.js";
import { createEngine, encodePng } from "../../index.js";
import { parseArguments, passwordFlags, positiveInteger, positiveNumber, UsageError } from "../arguments.js";
import { ocrFlags, ocrFlagsHelp, readOcrFlags } from "../ocr-flags.js";
import { writeLine } from "../output.js";
import { withInput } from "../pdf-command.js";
import { colours, drawBlocks } from "./overlay.js";

const flags = {
  ...passwordFlags,
  ...ocrFlags,
  page: { type: "string" },
  dpi: { type: "string" },
  output: { type: "string", short: "o" },
  help: { type: "boolean", short: "h" },
} as const;

const legend = Object.entries(colours).map(([kind, { name }]) => `${kind} ${name}`);

const help = `Usage: pdf-pincer inspect <file|URL|-> --page <n> -o <file.png> [flags]

Draws the page with its blocks, their order and the cells of its tables, and prints a line for each block.
Colours: ${legend.join(", ")}.

  --dpi <n>               Default 110
  --ocr                   Read a scan with OCR
${ocrFlagsHelp}
  --password <text>, --password-file <file>`;

/** Running headers are known by their repeats, so some pages before are read too. */
const pagesBefore = 3;
const maxQuotedChars = 80;

export async function runInspect(args: string[]): Promise<void> {
  const { values, positionals } = parseArguments(args, flags);
  if (values.help) return writeLine(help);
  const [source, extra] = positionals;
  if (extra !== undefined) throw new UsageError(`Unexpected extra argument: ${extra}`);
  const number = positiveInteger("page", values.page);
  const { output } = values;
  if (number === undefined || !output) throw new UsageError("inspect requires --page <n> and -o <file.png>");
  const dpi = positiveNumber("dpi", values.dpi) ?? 110;
  const { ocr, ocrDataDir } = readOcrFlags(values);

  await withInput({ source, values }, async (input, options) => {
    await using engine = await createEngine({ ocrDataDir });
    const document = await engine.open(input, options);
    const page = document.page(number);
    const range = `${Math.max(1, number - pagesBefore)}-${number}`;
    for await (const read of document.stream({ mode: "text", blocks: true, range, ocr })) {
      if (read.page !== number) continue;
      if (read.error) throw read.error;
      const image = page.render({ dpi, forms: true });
      drawBlocks(image, image.width / page.width, read.blocks ?? []);
      await writeFile(output, await encodePng(image.rgba, image));
      writeLine((read.blocks ?? []).map(lineOf).join("\n"));
    }
  });
}

const lineOf = ({ kind, level, text }: Block, index: number) =>
  `${index + 1}\t${kind}${level ? ` ${level}` : ""}\t${oneLine(text.slice(0, maxQuotedChars))}`;
