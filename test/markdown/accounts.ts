// Pages in the manner of financial statements and papers.
import { showText } from "../support/pdf-writer.js";
import { markdownOf, tablesOf } from "./pages.js";

/** Helvetica's widths in thousandths of an em. Other characters are near enough to a digit's. */
const widths = { " .,/:ft": 278, ijl: 222, "()-r": 333, cksvxyz: 500, mM: 833, "%": 889, wCDHNRU: 722, ABEPSVY: 667 };
const widthOf = (text, size) =>
  [...text].reduce((sum, char) => sum + (Object.entries(widths).find(([set]) => set.includes(char))?.[1] ?? 556), 0) *
  (size / 1000);

export const left = (text, x, y, font = "F1") => showText(text, x, y, 10, font);
export const right = (text, x, y) => left(text, x - widthOf(text, 10), y);
export const centred = (text, x, y) => left(text, x - widthOf(text, 10) / 2, y);

/** A label at the margin, and values that end at `ends`. */
export const record = ([label, ...values], ends, y) =>
  (label ? left(label, 72, y) : "") + values.map((value, n) => (value ? right(value, ends[n], y) : "")).join("");

export const records = (rows, ends, top, pitch = 14) =>
  rows.map((row, n) => record(row, ends, top - n * pitch)).join("");

export const tablesIn = async (...contents) => tablesOf(await markdownOf(contents.flat().join("")));
