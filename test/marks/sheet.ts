import assert from "node:assert/strict";
import { extractPdf, openPdf } from "pdf-pincer";
import { type BuildPage, fileOf } from "../fidelity/page-of.js";
import { showLines, showText } from "../support/pdf-writer.js";

const prose = [
  "The harbour office keeps this record for its members and sends a copy to each of them",
  "once a year, so that any member who finds a mistake in it can write to the clerk, who will",
  "then look into the matter and reply within a month.",
];

/** Content, or what builds a page's parts. */
type More = string | BuildPage;

/** A page of prose with more below it. */
export const sheet = (more: More) =>
  fileOf((writer) => {
    const { content = "", ...rest } = typeof more === "string" ? { content: more } : more(writer);
    return { content: showLines(prose, 72, 700) + content, ...rest };
  });

/** Text in Courier, whose glyphs at 10 points are 6 wide, so that a column has a known place. */
export const typed = (text: string, column = 0, y = 500, size = 10) => showText(text, at(column), y, size, "F4");
export const at = (column: number) => 72 + 6 * column;

/** A filled rectangle from one column to another. */
export const bar = (from: number, to: number, y: number, height: number) =>
  `${at(from)} ${y} ${6 * (to - from)} ${height} re f\n`;

export const annotations = (...list: string[]) =>
  `/Annots [${list.map((entries) => `<< /Type /Annot ${entries} >>`).join(" ")}]`;

const afterProse = (text: string) => text.slice(text.indexOf("a month.") + "a month.".length).trim();

/** What follows the prose. page.text() and an inspected page must agree on it. */
export async function textOf(more: More) {
  const file = sheet(more);
  const document = await openPdf(file);
  const text = document.page(1).text();
  document.destroy();
  assert.equal((await extractPdf(file, { mode: "text", inspect: true })).pages[0]?.text, text);
  return afterProse(text).replaceAll("\r\n", "\n");
}

export const markdownOf = async (more: More) =>
  afterProse((await extractPdf(sheet(more), { mode: "text", format: "markdown" })).text);

export const needOf = async (more: More) =>
  (await extractPdf(sheet(more), { mode: "text", inspect: true })).pages[0]?.needsImage;
