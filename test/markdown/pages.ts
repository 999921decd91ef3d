import { extractPdf } from "pdf-pincer";
import { pagesPdf, prose } from "../support/documents.js";
import { showLines, showText } from "../support/pdf-writer.js";

export const extractMarkdown = (pdf, options = {}) =>
  extractPdf(pdf, { mode: "text", format: "markdown", maxTextChars: 1e8, ...options });

/** The Markdown of pages with these content streams. */
export const markdownOf = async (...contents) =>
  (await extractMarkdown(pagesPdf(...contents.map((content) => ({ content }))))).text;

/** Three lines of ordinary text, from `y` down. */
export const body = (y, seed = 0) => showLines(prose(3, seed), 72, y);

/** One piece of content for each cell that is not empty, row by row. */
export const cells = (rows, xs, top = 700, pitch = 18) =>
  rows.flatMap((row, r) => row.flatMap((text, c) => (text ? showText(text, xs[c], top - r * pitch, 10) : [])));

export const rule = (x1, y1, x2, y2) => `${x1} ${y1} m ${x2} ${y2} l S\n`;

export const grid = (xs, ys) =>
  [...xs.map((x) => rule(x, ys[0], x, ys.at(-1))), ...ys.map((y) => rule(xs[0], y, xs.at(-1), y))].join("");

/** Each pipe table's rows of cells. */
export const tablesOf = (markdown) =>
  (markdown.match(/(?:^\|.*\n?)+/gm) ?? []).map((table) =>
    table
      .trim()
      .split("\n")
      .filter((_, index) => index !== 1)
      .map((row) => row.slice(2, -2).split(" | ")),
  );

export const headingsOf = (markdown) => markdown.match(/^#+ .*/gm) ?? [];
