// Scores a PDF-to-Markdown converter against a folder of PDFs with ground truth.
// Usage: tsx bench/quality.ts [QUALITY_DIR]   (default ../shared/quality)
import { execFile } from "node:child_process";
import { mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

export type Converter = (pdfPath: string) => Promise<string>;

export const metrics = ["tables", "order", "headings", "facts"] as const;

/** Means over documents, from 0 to 1. */
export type Scores = Record<(typeof metrics)[number], number>;

export type Quality = Scores & {
  /** In the order of the folder's manifest. */
  files: Record<string, Partial<Scores>>;
  /** Files that the converter threw on. They score 0. */
  failed: string[];
};

/** Converts each file in the folder's manifest, one at a time, and runs the ../tools/score.mjs beside it. */
export async function scoreQuality(convert: Converter, qualityDir: string): Promise<Quality> {
  const manifest: { file: string }[] = JSON.parse(await readFile(join(qualityDir, "manifest.json"), "utf8"));
  const outputDir = await mkdtemp(join(tmpdir(), "pdf-pincer-quality-"));
  const failed: string[] = [];
  try {
    for (const { file } of manifest) {
      const output = join(outputDir, file.replace(/\.pdf$/i, ".md"));
      await mkdir(dirname(output), { recursive: true });
      const markdown = await convert(join(qualityDir, file)).catch(() => void failed.push(file));
      await writeFile(output, markdown ?? "");
    }
    const scorer = join(qualityDir, "../tools/score.mjs");
    const { stdout } = await promisify(execFile)(process.execPath, [scorer, qualityDir, outputDir, "--per-file"]);
    return { ...JSON.parse(stdout), failed };
  } finally {
    await rm(outputDir, { recursive: true });
  }
}

/** Our Markdown for a whole document. */
export const convertWithPincer: Converter = async (pdfPath) => {
  const { extractPdf } = await import("pdf-pincer");
  return (await extractPdf(pdfPath, { mode: "text", format: "markdown", maxPages: 10_000, maxTextChars: 1e8 })).text;
};

/** The means of every other file, starting at the first or the second. */
function halfOf({ files }: Quality, start: 0 | 1): Scores {
  const means = metrics.map((metric) => {
    const scores = Object.values(files).flatMap((file) => file[metric] ?? []);
    const half = scores.filter((_, index) => index % 2 === start);
    return [metric, Number((half.reduce((sum, score) => sum + score, 0) / half.length).toFixed(4))];
  });
  return Object.fromEntries(means);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const quality = await scoreQuality(convertWithPincer, process.argv[2] ?? "../shared/quality");
  const { files: _, failed, ...all } = quality;
  console.table({ all, "first of each pair": halfOf(quality, 0), "second of each pair": halfOf(quality, 1) });
  if (failed.length > 0) console.error(`Failed: ${failed.join(", ")}`);
}
