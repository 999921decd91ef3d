import type { Steps } from "../runtime/pace.js";
import { hasMark, marks, singleSpaced } from "../text/marked-text.js";
import type { BlockBox, LaidOutPage, LayoutBlock, TextBlock } from "./blocks.js";

/** Shares of the page's height. Typeset pages often have their number well above the foot. */
const margin = 0.15;
const numberMargin = 0.2;
/** A place is compared with itself on this many pages read before and after. */
const nearPages = 4;
/** How far a printed page number may be from the page's place in the file, when no label or word says it is one. */
const maxFrontPages = 40;
/** Bounds on a running block, and on how many a margin has. */
const maxLines = 3;
const maxChars = 400;
const maxBlocks = 6;
const maxDepthEms = 2.6;
/** Shares of the body's type: of the largest running text, and of small type. */
const maxScale = 1.25;
const smallScale = 0.97;

/** Money is content wherever it stands, even if every page has the same sum. */
const amount = /\p{Sc} ?\d|\d ?\p{Sc}|(?<![.\d])\d+[.,]\d\d(?![.\d])|\d\.\d{3},\d\d/u;

type Sighting = { key: string; box: BlockBox; block: TextBlock };

/** Finds running headers and footers: small text at a page's edge, in a place that always holds that text. */
export class RunningText {
  /** Of the last few pages. */
  #recent: Sighting[][] = [];

  /** Sets `running` on the blocks of the next pages. */
  *mark(pages: readonly LaidOutPage[], bodySize: number): Steps<void> {
    const seen = this.#recent;
    const start = seen.length;
    for (const page of pages) {
      yield;
      seen.push(
        edgeBlocks(page, bodySize).map((block) => ({ key: keyOf(block, page, bodySize), box: block.box, block })),
      );
    }
    for (let index = start; index < seen.length; index++) {
      const [before, after] = [
        seen.slice(Math.max(0, index - nearPages), index),
        seen.slice(index + 1, index + 1 + nearPages),
      ];
      for (const sighting of seen[index] ?? []) markRepeat(sighting, before.flat(), after.flat());
    }
    this.#recent = seen.slice(-nearPages);
  }
}

/** A hidden first copy must not stand in for visible ones, so hidden text has keys of its own. */
const keyOf = (block: TextBlock, page: LaidOutPage, bodySize: number) =>
  `${hasMark(block, marks.hidden) ? "hidden" : ""}\n${withoutPageNumber(block, page, bodySize)}`;

function markRepeat({ key, box, block }: Sighting, before: Sighting[], after: Sighting[]): void {
  const isLevel = (other: Sighting) => Math.abs(other.box[1] - box[1]) <= block.size;
  const earlier = before.findLast((other) => other.key === key && isLevel(other));
  if (!earlier) return;
  block.recurs = earlier.block.recurs = true;
  // A page's number alone is never content, and displaces none.
  const hasWords = (text: string) =>
    /[\p{L}\p{N}]/u.test(text.replace(/^hidden|\0\S+|\bpage\b|\bof \d+|\/ ?\d+/gi, ""));
  const isRival = (other: Sighting) =>
    other.key.replace(/^hidden/, "") !== key.replace(/^hidden/, "") &&
    hasWords(other.key) &&
    Math.abs(other.box[1] - box[1]) <= block.size / 2 &&
    other.box[0] < box[2] &&
    box[0] < other.box[2];
  if (amount.test(block.text) || (hasWords(key) && [...before, ...after].some(isRival))) return;
  earlier.block.running ??= "first";
  block.running = "repeat";
}

/** Short blocks in the margins, with clear space between them and the page's body. */
function edgeBlocks({ blocks, height }: LaidOutPage, bodySize: number): TextBlock[] {
  const isInMargin = (block: LayoutBlock): block is TextBlock =>
    block.kind !== "table" &&
    block.lines <= maxLines &&
    block.text.length <= maxChars &&
    block.size <= maxScale * bodySize &&
    !block.tag &&
    (block.box[1] > (1 - margin) * height ||
      block.box[3] < (/^\d+$/.test(block.text) ? numberMargin : margin) * height);
  const body = blocks.filter((block) => block.kind === "table" || !(block.aside || isInMargin(block)));
  if (body.length === 0) return [];
  const top = body.reduce((max, { box }) => Math.max(max, box[3]), 0);
  const bottom = body.reduce((min, { box }) => Math.min(min, box[1]), height);
  const candidates = blocks.filter(isInMargin);
  const above = candidates.filter(({ box, size }) => box[1] > top + size / 2).sort((a, b) => b.box[3] - a.box[3]);
  const below = candidates.filter(({ box, size }) => box[3] < bottom - size / 2).sort((a, b) => a.box[1] - b.box[1]);
  return [above, below].flatMap((side) =>
    side.slice(0, maxBlocks).filter(({ box, size }) => Math.abs(box[1] - (side[0]?.box[1] ?? 0)) < maxDepthEms * size),
  );
}

const number = /(?<=^|[\s([]|^[-–])(?:[1-9]\d{0,4}|[ivx]{1,6})(?=$|[\s/)\]]|[-–]$)/g;

/** A page number becomes its distance from the page's own, which is the same on every page. Other numbers stay. */
function withoutPageNumber(block: TextBlock, { page, label }: LaidOutPage, bodySize: number): string {
  const text = singleSpaced(block.text);
  // "Question 3" on page 3 is a heading, unless it is in small type or the number is set apart.
  const mayHoldOne = (block.size < smallScale * bodySize && !block.bold) || block.text.includes("   ");
  let isFound = false;
  return text.replace(number, (digits, at: number) => {
    const offset = digits === label ? 0 : Number(digits) - page;
    const isAlone = /^[\s\p{P}]*(?:\/ ?\d+)?$/u.test(text.replace(digits, ""));
    const isNamed = /\b(?:page|seite|p\.) $/i.test(text.slice(0, at));
    const isAtEnd = at === 0 || at + digits.length === text.length;
    const fits = offset === 0 || (isAtEnd && offset < 0 && offset > -maxFrontPages);
    if (isFound || !(isAlone || isNamed || (mayHoldOne && fits))) return digits;
    isFound = true;
    return `\0${offset}`;
  });
}
