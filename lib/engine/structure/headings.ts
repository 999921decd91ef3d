import type { Bookmark } from "../runtime/document-reply.js";
import { singleSpaced } from "../text/marked-text.js";
import type { LaidOutPage, LayoutBlock, TextBlock } from "./blocks.js";
import type { BodyType } from "./body-type.js";
import { isCaption } from "./floats.js";
import { bylineOf } from "./front-matter.js";

type Candidate = {
  block: TextBlock;
  text: string;
  /** How many parts its section number has; 0 without one. */
  depth: number;
  /** The word before its number, as in "Chapter 3" or "Item 7A", in lower case. */
  series: string | undefined;
  /** Greater for type that stands out more. */
  rank: number;
  /** From the outline or the structure tree. */
  statedLevel: number | undefined;
};

const maxHeadingChars = 200;
const maxBookmarksPerPage = 200;
const maxLevel = 6;
/** Of the body's size. */
const minHeadingScale = 0.88;
/** A table's title is among this many blocks at the top of its page. */
const maxTitleBlocks = 4;
const minTitledTableRows = 6;
export const sectionNumber = /^(?:(\d{1,2}(?:\.\d{1,2})*|[A-Z](?:\.\d{1,2})+)\.?|([IVX]{1,5})\.|([A-Z])\.) (?=\P{Ll})/u;
/** A word and a number, then nothing, or a stop, a dash or a space before a title. */
export const namedNumber =
  /^(\p{Lu}\p{L}{2,11}) (?:\d{1,2}[A-Z]?|[IVX]{1,5})(?:\.?$|[ .:\p{Pd}]{0,3}[ .:–—](?=[\p{Lu}[]))/u;
const standardSection =
  /^(?:abstract|references|bibliography|acknowledge?ments?|appendix|introduction|conclusions?)[.:]?$/i;
const contentsEntry = /(?:\. ?){4}|\S {3,}\d+$/;

const keyOf = (text: string) =>
  text
    .replace(sectionNumber, "")
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");

/** Decides which blocks are headings. Their levels follow on from one batch of pages to the next. */
export class Headings {
  /** The sections that are open, outermost first. */
  readonly #open: (Pick<Candidate, "depth" | "series" | "rank"> & { level: number })[] = [];
  readonly #bookmarksByPage = new Map<number | undefined, Bookmark[]>();

  constructor(bookmarks: readonly Bookmark[]) {
    for (const bookmark of bookmarks) {
      const onPage = this.#bookmarksByPage.get(bookmark.page) ?? [];
      // Normalising a title can make it many times as long.
      if (onPage.length < maxBookmarksPerPage && bookmark.title.length <= 2 * maxHeadingChars) onPage.push(bookmark);
      this.#bookmarksByPage.set(bookmark.page, onPage);
    }
  }

  find(pages: readonly LaidOutPage[], body: BodyType, excluded: ReadonlySet<LayoutBlock>): Map<LayoutBlock, number> {
    const found = pages.flatMap((page) => {
      const byline = bylineOf(page);
      return pageHeadings(page, this.#bookmarksByPage.get(page.page) ?? [], body).filter(
        ({ block, statedLevel }) => !excluded.has(block) && (statedLevel || !byline.has(block)),
      );
    });
    return new Map(found.map((heading) => [heading.block, this.#enter(heading)]));
  }

  /** A heading closes the sections that are not above it: by stated level, else by series or number, else by type. */
  #enter({ depth, series, rank, statedLevel }: Candidate): number {
    const sibling = series ? this.#open.findLastIndex((open) => open.series === series) : -1;
    const parent = this.#open.findLastIndex((open, index) => {
      if (statedLevel) return open.level < statedLevel;
      if (sibling >= 0) return index < sibling;
      if (depth && open.depth) return open.depth < depth;
      // "Item 7" is above the plain headings in its own type.
      return open.series ? open.rank >= rank : open.rank > rank;
    });
    const level = Math.min(maxLevel, statedLevel ?? (this.#open[parent]?.level ?? 0) + 1);
    this.#open.length = Math.min(parent + 1, maxLevel - 1);
    this.#open.push({ depth, series, rank, level });
    return level;
  }
}

function pageHeadings({ blocks }: LaidOutPage, bookmarks: readonly Bookmark[], body: BodyType): Candidate[] {
  const outline = new Map(bookmarks.map(({ title, level }) => [keyOf(title), level]));
  return blocks.flatMap((block, index): Candidate | [] => {
    if (block.kind === "table" || block.kind === "code" || block.aside) return [];
    if (block.lines > 4 || block.text.length > maxHeadingChars || isCaption(block)) return [];
    const text = singleSpaced(block.text);
    if (!/\p{L}[\p{L}\p{M}]|\p{L}.*\p{L}/u.test(text)) return [];
    const [, decimal, roman, letter] = sectionNumber.exec(text) ?? [];
    const depth = decimal?.split(".").length ?? (roman ? 1 : letter ? 2 : 0);
    const statedLevel = block.tag ?? (outline.size > 0 ? outline.get(keyOf(text)) : undefined);
    const rank = Math.min(200, Math.round(block.size)) * 4 + (block.bold ? 2 : 0) + (block.italic ? 0 : 1);
    const series = namedNumber.exec(text)?.[1]?.toLowerCase();
    const candidate = { block, text, depth, series, rank, statedLevel };

    const isHeading =
      statedLevel ||
      looksLikeHeading(candidate, body, blocks[index + 1]) ||
      isSeriesHeading(candidate, body) ||
      isTableTitle(candidate, body, blocks, index);
    return isHeading ? candidate : [];
  });
}

function looksLikeHeading({ block, text, depth }: Candidate, body: BodyType, next: LayoutBlock | undefined): boolean {
  const scale = block.size / body.size;
  if (contentsEntry.test(block.text) || /[=,;]$| = /.test(text) || (block.kind === "item" && !depth)) return false;
  if (standardSection.test(text.replace(sectionNumber, "")) && /^\P{Ll}/u.test(text)) return true;
  if (/ {3}/.test(block.text.slice(8))) return false;
  if (2 * text.replace(/[^\p{L}\p{M}\p{N} ]/gu, "").length < text.length) return false;
  const isSentence = /[.。]$/.test(text);
  if (scale >= 1.15) return !isSentence || (text.length < 60 && (scale > 1.4 || block.bold === true));
  if (block.lines > 2 || scale < minHeadingScale || (isSentence && !depth)) return false;
  const isCapitals = /\p{Lu}{4}/u.test(text) && !/\p{Ll}/u.test(text);
  const isBold = block.bold === true && !body.isBold;
  if (depth)
    return (
      isBold ||
      (!isSentence && (block.italic === true || isCapitals || (depth > 1 && /^\d/.test(text) && text.length < 80)))
    );
  // With no number, only the text that it leads into tells a heading from a label in a figure.
  const leadsIn = next !== undefined && (next.kind === "table" || next.size > 0.85 * body.size);
  return isBold && leadsIn && scale > 0.95 && text.length < 100;
}

/** "Item 1. Business." ends like a sentence, and may be set like the text, but stands alone in title case. */
function isSeriesHeading({ block, text }: Candidate, body: BodyType): boolean {
  const [number] = namedNumber.exec(text) ?? [];
  if (!number || block.kind !== "paragraph" || block.size < minHeadingScale * body.size || block.lines > 3)
    return false;
  if (contentsEntry.test(block.text) || /\p{L}\.? \d+$|[,;]$/u.test(text)) return false;
  const title = text.slice(number.length);
  // "Windows 10 Features" has no stop or dash, and its word is not in capitals.
  const isSetOff = /[.:\p{Pd}]|^\p{Lu}{3}/u.test(number);
  const isBold = block.bold === true && !body.isBold;
  return title !== "" && isSetOff && capitalisedShare(title) >= (isBold ? 0.5 : 1);
}

/** The lines that open a page and stand over its table, as over a financial statement. */
function isTableTitle({ block, text }: Candidate, body: BodyType, blocks: LayoutBlock[], index: number): boolean {
  if (index >= maxTitleBlocks || block.kind !== "paragraph" || block.size < minHeadingScale * body.size) return false;
  const standsOut = block.bold || !/\p{Ll}/u.test(text) || (index < 2 && block.lines > 1);
  if (!standsOut || / {3}|[:=]/.test(block.text)) return false;
  // Its units are in lower case: "(in millions)", "$ in thousands".
  const [title = ""] = text.split(/[($€£]/);
  if (!/\p{L}{4}.* .*\p{L}{4}/u.test(title) || capitalisedShare(title) < 1) return false;
  const end = blocks.findIndex((other) => other.kind === "table" || other.text.length > maxHeadingChars);
  const table = blocks[end];
  return end > index && table?.kind === "table" && table.rows.length >= minTitledTableRows;
}

/** Of its long words, which title case never leaves in lower case. 1 if it has none. */
function capitalisedShare(text: string): number {
  const words = text.match(/(?<![\p{L}\p{Pd}])\p{L}{6,}/gu) ?? [];
  return words.length > 0 ? words.filter((word) => /^\p{Lu}/u.test(word)).length / words.length : 1;
}
