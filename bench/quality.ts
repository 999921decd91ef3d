// Scores a PDF-to-Markdown converter against a folder of PDFs with ground truth.
// Usage: tsx bench/quality.ts [QUALITY_DIR]   (default ../shared/quality; the hard tables are in ../tables beside it)
import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import type { Cell } from "pdf-pincer";

export type Converter = (pdfPath: string) => Promise<string>;

export const metrics = ["lookups", "tables", "order", "headings", "facts"] as const;

/** Means over documents, from 0 to 1. */
export type Scores = Record<(typeof metrics)[number], number>;

export type Quality = Scores & {
  /** In the order of the folder's manifest. */
  files: Record<string, Partial<Scores>>;
  /** Files that the converter threw on. They score 0. */
  failed: string[];
};

/** Scores the folder, and the hard tables in the folder `tables` beside it. */
export async function scoreQuality(convert: Converter, qualityDir: string): Promise<Quality> {
  const quality = await scoreFolder(convert, qualityDir);
  const tablesDir = join(qualityDir, "../tables");
  if (!existsSync(tablesDir)) return { ...quality, lookups: Number.NaN };
  const { lookups, files, failed } = await scoreFolder(convert, tablesDir);
  return { ...quality, lookups, files: { ...quality.files, ...files }, failed: [...quality.failed, ...failed] };
}

/** Converts each file in the folder's manifest, one at a time, and runs the ../tools/score.mjs beside it. */
export async function scoreFolder(convert: Converter, qualityDir: string): Promise<Quality> {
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

/**
 * Our tables' exact cells, as HTML. `tables` counts a stacked header or a repeated span as an error, so Markdown in
 * our notation cannot reach 1 even with every cell right, and this measures the cells alone.
 */
export const convertToCells: Converter = async (pdfPath) => {
  const { extractPdf } = await import("pdf-pincer");
  const { pages } = await extractPdf(pdfPath, { mode: "text", blocks: true, maxPages: 10_000, maxTextChars: 1e8 });
  const toHtml = ({ spans, rowSpan, colSpan }: Cell) => {
    const text = spans.map((span) => span.text).join("");
    return `<td rowspan=${rowSpan} colspan=${colSpan}>${text.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</td>`;
  };
  return pages
    .flatMap(({ blocks = [] }) => blocks)
    .flatMap(({ rows }) =>
      rows ? `<table>${rows.map((row) => `<tr>${row.map(toHtml).join("")}</tr>`).join("\n")}</table>` : [],
    )
    .join("\n\n");
};

/** The mean of `lookups` over the files in one of the folders of the hard tables. */
export function lookupsIn({ files }: Quality, folder: string): number {
  const scores = Object.entries(files).flatMap(([file, { lookups }]) =>
    file.startsWith(`${folder}/`) ? (lookups ?? []) : [],
  );
  return scores.reduce((sum, score) => sum + score, 0) / scores.length;
}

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
  const folder = process.argv[2] ?? "../shared/quality";
  const quality = await scoreQuality(convertWithPincer, folder);
  const { files: _, failed, ...all } = quality;
  console.table({ all, "first of each pair": halfOf(quality, 0), "second of each pair": halfOf(quality, 1) });
  for (const kind of ["filings", "papers"]) console.log(`Lookups in ${kind}: ${lookupsIn(quality, kind).toFixed(4)}`);
  console.log(`Tables, by their exact cells: ${(await scoreFolder(convertToCells, folder)).tables}`);
  if (failed.length > 0) console.error(`Failed: ${failed.join(", ")}`);
}
