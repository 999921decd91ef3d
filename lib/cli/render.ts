import { writeFile } from "node:fs/promises";
import { createEngine } from "../index.js";
import { rejectUnused, UsageError } from "./arguments.js";
import { ocrFlagNames } from "./ocr-flags.js";
import { writeNote } from "./output.js";
import { parsePdfCommand, showInline, withInput } from "./pdf-command.js";

export async function runRender(args: string[]): Promise<void> {
  const command = parsePdfCommand(args);
  if (!command) return;
  const { page, dpi, scale, forms, inline, maxPixels } = command;
  const { output } = command.values;
  if (page === undefined) throw new UsageError("render requires --page <n>");
  if (command.maxDimension) throw new UsageError("--max-dimension is only supported for extraction image fallback");
  rejectUnused(command.values, "on render", "format", ...ocrFlagNames);
  const toStdout = !output && inline === "none";
  if (toStdout && process.stdout.isTTY) {
    throw new UsageError("render writes a PNG: pass -o <file> or --inline auto, or redirect the output");
  }

  const bytes = await withInput(command, async (input, options) => {
    await using engine = await createEngine({ workers: 1, maxRenderPixels: maxPixels });
    const document = await engine.open(input, options);
    if (!command.values.quiet) for (const notice of document.notices) writeNote(notice);
    return await document.page(page).png(scale ? { scale, forms } : { dpi, forms });
  });
  if (output) await writeFile(output, bytes);
  if (inline !== "none") showInline(inline, [{ page, bytes }], output);
  if (toStdout) process.stdout.write(bytes);
}
