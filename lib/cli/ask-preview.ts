import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type Part, type PdfToolArguments, type PdfToolOptions, previewPdfRequest } from "../tool/index.js";
import { writeJson, writeLine, writeNote } from "./output.js";

/** `ask --dry-run`. */
export async function printPreview(
  args: PdfToolArguments,
  options: PdfToolOptions,
  { json, outputDir }: { json?: boolean; outputDir?: string },
): Promise<void> {
  const preview = await previewPdfRequest(args, options);
  const { model, requests, notes } = preview;
  if (outputDir) await saveImages(requests.flat(), outputDir);
  writeNote(`Dry run: this is what ${model ?? "a vision model"} would get. Nothing was sent.`);
  if (json) {
    writeJson({ ...preview, requests: requests.map((parts) => parts.map(withSizeForBytes)) });
  } else {
    for (const [index, parts] of requests.entries()) {
      if (requests.length > 1) writeLine(`--- Request ${index + 1} of ${requests.length} ---`);
      for (const part of parts) writeLine(describe(part));
    }
  }
  if (notes) writeNote(notes);
}

const withSizeForBytes = (part: Part) => (part.type === "text" ? part : { ...part, bytes: part.bytes.length });

const isJpeg = ({ mimeType }: { mimeType?: string }) => mimeType === "image/jpeg";

function describe(part: Part): string {
  if (part.type === "text") return part.text;
  if (part.type === "pdf") return `[The PDF ${JSON.stringify(part.name)}, whole: ${part.bytes.length} bytes]`;
  return `[A ${isJpeg(part) ? "JPEG" : "PNG"} image of page ${part.page}: ${part.width} x ${part.height} pixels, ${part.bytes.length} bytes]`;
}

async function saveImages(parts: Part[], folder: string): Promise<void> {
  await mkdir(folder, { recursive: true });
  // Page numbers repeat from one PDF to the next, so the name starts with the image's place in the request.
  for (const [index, image] of parts.filter((part) => part.type === "image").entries()) {
    await writeFile(join(folder, `${index + 1}-page-${image.page}.${isJpeg(image) ? "jpg" : "png"}`), image.bytes);
  }
}
