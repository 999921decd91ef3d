// How often one default call of the `pdf` tool sends the pages that answer a question. It asks no model.
// Usage: tsx bench/reach.ts [QUESTIONS_DIR]   (default ../shared/questions)
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { openPdf, type PdfDocument } from "pdf-pincer";
import { previewPdfRequest } from "pdf-pincer/tool";

/** `pages` hold the evidence, and `picture` says that it is a chart or figure. */
type Question = { question: string; pages: number[]; picture: boolean };
type Entry = { file: string; class: string; questions: Question[] };

/** Shares are from 0 to 1. `topFive` counts ranked searches with an evidence page among their first five hits. */
export type Reach = { name: string; questions: number; reached: number; topFive: number };

/** With less, a page's text does not stand for the page. */
const minEvidenceChars = 40;

async function isReached(pdf: string, document: PdfDocument, { question, pages, picture }: Question) {
  const { documents } = await previewPdfRequest({ pdf, prompt: question }, { env: {} });
  const { textPages = [], imagePages = [] } = documents[0] ?? {};
  const asText = pages.filter((page) => !imagePages.includes(page));
  if ((picture && asText.length === pages.length) || asText.some((page) => !textPages.includes(page))) return false;
  const read = await document.extract({ mode: "text", format: "markdown", ocr: true, pages: asText });
  return read.pages.every(({ text }) => text.length >= minEvidenceChars);
}

/** A row for each class of file in the folder's manifest.json. */
export async function measureReach(folder: string, onFile?: (file: string) => void): Promise<Reach[]> {
  const manifest: Entry[] = JSON.parse(await readFile(join(folder, "manifest.json"), "utf8"));
  const totals = new Map<string, Reach>();
  for (const { file, class: name, questions } of manifest) {
    onFile?.(file);
    const total = totals.get(name) ?? { name, questions: 0, reached: 0, topFive: 0 };
    totals.set(name, total);
    const pdf = join(folder, file);
    using document = await openPdf(pdf);
    for (const asked of questions) {
      const { hits } = await document.search(asked.question, { rank: true, limit: 5, ocr: true });
      total.questions++;
      total.topFive += Number(hits.some(({ page }) => asked.pages.includes(page)));
      total.reached += Number(await isReached(pdf, document, asked));
    }
  }
  return Array.from(totals.values(), (total) => ({
    ...total,
    reached: total.reached / total.questions,
    topFive: total.topFive / total.questions,
  }));
}

export const formatReach = (rows: readonly Reach[]) =>
  [
    "## Reach\n",
    "| Files | Questions | Evidence sent by one call | An evidence page in the first five hits |",
    "|---|--:|--:|--:|",
    ...rows.map((row) => `| ${row.name} | ${row.questions} | ${row.reached.toFixed(2)} | ${row.topFive.toFixed(2)} |`),
    "",
  ].join("\n");

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  console.log(formatReach(await measureReach(process.argv[2] ?? "../shared/questions")));
}
