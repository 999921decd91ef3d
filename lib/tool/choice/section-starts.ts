import { namedNumber, sectionNumber } from "../../engine/structure/headings.js";

/** Of each page, this much is looked at. */
const maxChars = 10_000;
const maxLinesPerPage = 6;
/** A line on more pages than this is a running header. */
const maxRepeats = 3;
const maxPlainTitleChars = 60;
/** It starts with a capital or a digit, and does not end with a number, as a table's row or a list of contents does. */
const shortLines = /^[^\p{Ll}\p{P}\p{S}\s][^\r\n]{1,120}[\p{L}.)\]] ?$/gmu;

type Line = { text: string; level: number };

/** Guesses from plain text on which pages a section starts. Layout then tells whether one does. */
export class SectionStarts {
  readonly #lines = new Map<number, Line[]>();

  add(page: number, text: string): void {
    const lines = (text.slice(0, maxChars).match(shortLines) ?? []).flatMap((line): Line | [] => {
      if (namedNumber.test(line)) return { text: line, level: 1 };
      if (line.length > maxPlainTitleChars || /\. ?$/.test(line)) return [];
      return { text: line, level: sectionNumber.test(line) ? 2 : 3 };
    });
    const best = lines.sort((a, b) => a.level - b.level).slice(0, maxLinesPerPage);
    // A copy, since the lines are slices that keep their whole page in memory.
    this.#lines.set(page, structuredClone(best));
  }

  /** Every page, with `level` 1 for a line like "Chapter 3", 2 for "3.1 Scope", 3 for any short line, and else 4. */
  list(): { page: number; level: number }[] {
    const repeats = new Map<string, number>();
    for (const { text } of [...this.#lines.values()].flat()) repeats.set(text, (repeats.get(text) ?? 0) + 1);
    const isOwn = ({ text }: Line) => (repeats.get(text) as number) <= maxRepeats;
    return Array.from(this.#lines, ([page, lines]) => ({ page, level: lines.find(isOwn)?.level ?? 4 }));
  }
}
