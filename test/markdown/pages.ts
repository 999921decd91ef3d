import { type ExtractOptions, extractPdf } from "pdf-pincer";
import { pagesPdf, prose } from "../support/documents.js";
import { showLines, showText } from "../support/pdf-writer.js";

export const extractMarkdown = (pdf: Uint8Array, options: ExtractOptions = {}) =>
  extractPdf(pdf, { mode: "text", format: "markdown", maxTextChars: 1e8, ...options });

/** The Markdown of pages with these content streams. */
export const markdownOf = async (...contents: string[]) =>
  (await extractMarkdown(pagesPdf(...contents.map((content) => ({ content }))))).text;

/** Three lines of ordinary text, from `y` down. */
export const body = (y: number, seed = 0) => showLines(prose(3, seed), 72, y);

/** One piece of content for each cell that is not empty, row by row. */
export const cells = (rows: string[][], xs: number[], top = 700, pitch = 18) =>
  rows.flatMap((row, r) => row.flatMap((text, c) => (text ? showText(text, xs[c], top - r * pitch, 10) : [])));

export const rule = (x1: number, y1: number, x2: number, y2: number) => `${x1} ${y1} m ${x2} ${y2} l S\n`;

export function grid(xs: number[], ys: number[]): string {
  const [left = 0, right = 0, top = 0, bottom = 0] = [xs[0], xs.at(-1), ys[0], ys.at(-1)];
  return [...xs.map((x) => rule(x, top, x, bottom)), ...ys.map((y) => rule(left, y, right, y))].join("");
}

/** Each pipe table's rows of cells. */
export const tablesOf = (markdown: string) =>
  (markdown.match(/(?:^\|.*\n?)+/gm) ?? []).map((table) =>
    table
      .trim()
      .split("\n")
      .filter((_, index) => index !== 1)
      .map((row) => row.slice(2, -2).split(" | ")),
  );

export const headingsOf = (markdown: string) => markdown.match(/^#+ .*/gm) ?? [];
