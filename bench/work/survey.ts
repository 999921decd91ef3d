// Finds a folder's PDFs, and reads each under tight limits first, since the peers have none.
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { createEngine, type PdfEngine, PdfError } from "pdf-pincer";
import { dpi, imagePages, mostFileMb, textPages } from "../runner/protocol.js";
import { type Candidate, chooseCandidates, type Surveyed, spread } from "./workload.js";

export type Skipped = { path: string; cause: string };

const limits = { timeoutMs: 10_000, maxMemoryMb: 1024, maxRenderPixels: 100_000_000 };

async function inspect(engine: PdfEngine, path: string, kind: Candidate["kind"]): Promise<Surveyed> {
  const stats = statSync(path);
  if (!stats.isFile()) throw new Error("it is not a regular file");
  if (stats.size > mostFileMb * 1e6) throw new Error(`it is over ${mostFileMb} MB`);
  using document = await engine.open(path);
  const { pageCount } = document;
  const pages = [];
  for await (const page of document.stream({ mode: "text", inspect: true, maxPages: textPages })) {
    if (page.error) throw page.error;
    pages.push(page);
  }
  for (const page of document.pages({ to: Math.min(pageCount, imagePages) })) await page.png({ dpi });
  const drawn = pages.filter(({ blank }) => !blank);
  const isScan = drawn.length > 0 && drawn.filter(({ needsImage }) => needsImage).length * 2 >= drawn.length;
  return { path, pageCount, kind: kind ?? (isScan ? "scan" : "text") };
}

export async function survey(folder: string, exclude: readonly RegExp[], maxFiles: number) {
  const candidates = chooseCandidates(readdirSync(folder, { recursive: true, encoding: "utf8" }), exclude);
  const files: Surveyed[] = [];
  const skipped: Skipped[] = [];
  if (candidates.length > maxFiles) {
    skipped.push({ path: folder, cause: `${candidates.length - maxFiles} PDFs are over --max-files ${maxFiles}` });
  }
  await using engine = await createEngine(limits);
  for (const { name, kind } of spread(candidates, maxFiles)) {
    const path = join(folder, name);
    try {
      files.push(await inspect(engine, path, kind));
    } catch (error) {
      const cause = error instanceof PdfError ? error.describe() : (error as Error).message;
      skipped.push({ path, cause: cause.replace(`${path}: `, "") });
    }
  }
  return { files, skipped };
}
