import { hasMark, marks, singleSpaced } from "../text/marked-text.js";
import type { LaidOutPage, LayoutBlock, TextBlock } from "./blocks.js";

/** Shares of the page's height. Typeset pages often have their number well above the foot. */
const margin = 0.15;
const numberMargin = 0.2;
const mostRemembered = 512;
/** How far a printed page number may be from the page's place in the file, when no label or word says it is one. */
const mostFrontPages = 40;

type Sighting = { page: number; y: number; block: TextBlock };

/** Finds running headers and footers: small text at a page's edge that earlier pages had in the same place. */
export class RunningText {
  readonly #seen = new Map<string, Sighting>();

  /** `repeats` are to be left out; `originals` are the first of each, which stay. */
  find(pages: readonly LaidOutPage[], bodySize: number): { repeats: Set<LayoutBlock>; originals: Set<LayoutBlock> } {
    const repeats = new Set<LayoutBlock>();
    const originals = new Set<LayoutBlock>();
    for (const page of pages) {
      for (const block of edgeBlocks(page, bodySize)) {
        const y = block.box[1];
        // A hidden first copy must not stand in for visible ones.
        const kind = `${y > page.height / 2} ${hasMark(block, marks.hidden)}`;
        const key = `${kind} ${withoutPageNumber(block, page, bodySize)}`;
        const first = this.#seen.get(key);
        this.#seen.delete(key);
        const isRepeat = first && first.page !== page.page && Math.abs(first.y - y) <= block.size;
        if (isRepeat) {
          repeats.add(block);
          originals.add(first.block);
        }
        this.#seen.set(key, isRepeat ? first : { page: page.page, y, block });
        if (this.#seen.size > mostRemembered) this.#seen.delete(this.#seen.keys().next().value as string);
      }
    }
    return { repeats, originals };
  }
}

/** Short blocks in the margins, with clear space between them and the page's body. */
function edgeBlocks({ blocks, height }: LaidOutPage, bodySize: number): TextBlock[] {
  const isInMargin = (block: LayoutBlock): block is TextBlock =>
    block.kind !== "table" &&
    block.lines <= 3 &&
    block.text.length <= 400 &&
    block.size <= 1.25 * bodySize &&
    !block.tag &&
    (block.box[1] > (1 - margin) * height ||
      block.box[3] < (/^\d+$/.test(block.text) ? numberMargin : margin) * height);
  const body = blocks.filter((block) => block.kind === "table" || !(block.aside || isInMargin(block)));
  if (body.length === 0) return [];
  const top = body.reduce((most, { box }) => Math.max(most, box[3]), 0);
  const bottom = body.reduce((least, { box }) => Math.min(least, box[1]), height);
  const candidates = blocks.filter(isInMargin);
  const above = candidates.filter(({ box, size }) => box[1] > top + size / 2).sort((a, b) => b.box[3] - a.box[3]);
  const below = candidates.filter(({ box, size }) => box[3] < bottom - size / 2).sort((a, b) => a.box[1] - b.box[1]);
  return [above, below].flatMap((side) =>
    side.slice(0, 6).filter(({ box, size }) => Math.abs(box[1] - (side[0]?.box[1] ?? 0)) < 2.6 * size),
  );
}

const number = /(?<=^|[\s([]|^[-–])(?:[1-9]\d{0,4}|[ivx]{1,6})(?=$|[\s/)\]]|[-–]$)/g;

/** A page number becomes its distance from the page's own, which is the same on every page. Other numbers stay. */
function withoutPageNumber(block: TextBlock, { page, label }: LaidOutPage, bodySize: number): string {
  const text = singleSpaced(block.text);
  // "Question 3" on page 3 is a heading, unless it is in small type or the number is set apart.
  const mayHoldOne = (block.size < 0.97 * bodySize && !block.bold) || block.text.includes("   ");
  let isFound = false;
  return text.replace(number, (digits, at: number) => {
    const offset = digits === label ? 0 : Number(digits) - page;
    const isAlone = /^[\s\p{P}]*(?:\/ ?\d+)?$/u.test(text.replace(digits, ""));
    const isNamed = /\b(?:page|seite|p\.) $/i.test(text.slice(0, at));
    const isAtEnd = at === 0 || at + digits.length === text.length;
    const fits = offset === 0 || (isAtEnd && offset < 0 && offset > -mostFrontPages);
    if (isFound || !(isAlone || isNamed || (mayHoldOne && fits))) return digits;
    isFound = true;
    return `\0${offset}`;
  });
}
