import { openPdf } from "pdf-pincer";
import type { Test } from "tap";
import { pagesPdf, prose, textPage } from "../support/documents.js";
import { showLines, showText } from "../support/pdf-writer.js";

/** Pages of the same prose. `extra` has further content for some, by page number. */
export const reportPdf = (pageCount: number, extra: Record<number, string> = {}) =>
  pagesPdf(
    ...Array.from({ length: pageCount }, (_, at) => ({ content: textPage(at + 1).content + (extra[at + 1] ?? "") })),
  );

export const line = (text: string) => showText(text, 72, 600);

/** A bar chart from (200, 300) to (440, 420), with labels, a title over it, a caption under it, and prose below. */
export const chart = (title = "Crates by month") =>
  [40, 120, 75, 100].map((height, at) => `.1 .3 .8 rg ${200 + at * 65} 300 45 ${height} re f 0 g\n`).join("") +
  ["Jan", "Feb", "Mar", "Apr"].map((month, at) => showText(month, 210 + at * 65, 288, 8)).join("") +
  showText("120", 178, 416, 8) +
  showText(title, 200, 432, 10, "F2") +
  showText("Source: the ledger", 200, 268, 8) +
  showLines(prose(6), 72, 190);

export async function open(t: Test, bytes: Uint8Array) {
  const document = await openPdf(bytes);
  t.teardown(() => document.destroy());
  return document;
}
