// Pages in the manner of financial statements and papers.
import { showText } from "../support/pdf-writer.js";
import { markdownOf, tablesOf } from "./pages.js";

/** Helvetica's widths in thousandths of an em. Other characters are near enough to a digit's. */
const widths = { " .,/:ft": 278, ijl: 222, "()-r": 333, cksvxyz: 500, mM: 833, "%": 889, wCDHNRU: 722, ABEPSVY: 667 };
const widthOf = (text: string, size: number) =>
  [...text].reduce((sum, char) => sum + (Object.entries(widths).find(([set]) => set.includes(char))?.[1] ?? 556), 0) *
  (size / 1000);

export const left = (text: string, x: number, y: number, font = "F1") => showText(text, x, y, 10, font);
export const right = (text: string, x: number, y: number) => left(text, x - widthOf(text, 10), y);
export const centred = (text: string, x: number, y: number) => left(text, x - widthOf(text, 10) / 2, y);

/** A label at the margin, and values that end at `ends`. */
export const record = ([label, ...values]: string[], ends: number[], y: number) =>
  (label ? left(label, 72, y) : "") + values.map((value, n) => (value ? right(value, ends[n] ?? 0, y) : "")).join("");

export const records = (rows: string[][], ends: number[], top: number, pitch = 14) =>
  rows.map((row, n) => record(row, ends, top - n * pitch)).join("");

export const tablesIn = async (...contents: (string | string[])[]) =>
  tablesOf(await markdownOf(contents.flat().join("")));
