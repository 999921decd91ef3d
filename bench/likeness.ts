// Whether two engines' outputs show the same pages. They never agree exactly.

export type Picture = { width: number; height: number; rgba: Uint8Array };

/** Scripts without spaces count by the character. */
const words = (text: string) =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|(?:(?!\p{sc=Han})[\p{L}\p{N}])+/gu) ?? [];

/** The share of words that the texts have in common, in any order: from 0 to 1. */
export function sharedWords(expected: string, actual: string): number {
  const [ours, theirs] = [words(expected), words(actual)];
  const unmatched = new Map<string, number>();
  for (const word of ours) unmatched.set(word, (unmatched.get(word) ?? 0) + 1);
  let shared = 0;
  for (const word of theirs) {
    const left = unmatched.get(word) ?? 0;
    if (left > 0) shared++;
    unmatched.set(word, left - 1);
  }
  return ours.length + theirs.length === 0 ? 1 : (2 * shared) / (ours.length + theirs.length);
}

const gridSide = 16;

/** How dark each cell of a coarse grid is on white paper, from 0 to 255. */
export function inkGrid({ width, height, rgba }: Picture): number[] {
  const cells = new Float64Array(gridSide ** 2);
  for (let y = 0, at = 0; y < height; y++) {
    const row = Math.floor((y * gridSide) / height) * gridSide;
    for (let x = 0; x < width; x++, at += 4) {
      const cell = row + Math.floor((x * gridSide) / width);
      cells[cell] = (cells[cell] as number) + (255 - (rgba[at + 1] as number)) * (rgba[at + 3] as number);
    }
  }
  return Array.from(cells, (sum) => (sum * cells.length) / (255 * width * height));
}

/** The share of ink that lies in the same cells, from 0 to 1. A little slack lets near-blank pages agree. */
export function sharedInk(expected: readonly number[], actual: readonly number[]): number {
  let [shared, all] = [0, 0];
  for (const [index, ours] of expected.entries()) {
    shared += 2 * (Math.min(ours, actual[index] ?? 0) + 0.25);
    all += ours + (actual[index] ?? 0) + 0.5;
  }
  return shared / all;
}
