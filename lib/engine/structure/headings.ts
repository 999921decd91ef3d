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
  /** Greater for type that stands out more. */
  rank: number;
  /** From the outline or the structure tree. */
  statedLevel: number | undefined;
};

const longestHeading = 200;
const maxBookmarksPerPage = 200;
const deepestLevel = 6;
const sectionNumber = /^(?:(\d{1,2}(?:\.\d{1,2})*|[A-Z](?:\.\d{1,2})+)\.?|([IVX]{1,5})\.|([A-Z])\.) (?=\P{Ll})/u;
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
  readonly #open: (Pick<Candidate, "depth" | "rank"> & { level: number })[] = [];
  readonly #bookmarksByPage = new Map<number | undefined, Bookmark[]>();

  constructor(bookmarks: readonly Bookmark[]) {
    for (const bookmark of bookmarks) {
      const onPage = this.#bookmarksByPage.get(bookmark.page) ?? [];
      // Normalising a title can make it many times as long.
      if (onPage.length < maxBookmarksPerPage && bookmark.title.length <= 2 * longestHeading) onPage.push(bookmark);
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

  /** A heading closes the sections that are not above it: by stated level, else by number, else by type. */
  #enter({ depth, rank, statedLevel }: Candidate): number {
    const parent = this.#open.findLastIndex((open) => {
      if (statedLevel) return open.level < statedLevel;
      return depth && open.depth ? open.depth < depth : open.rank > rank;
    });
    const level = Math.min(deepestLevel, statedLevel ?? (this.#open[parent]?.level ?? 0) + 1);
    this.#open.length = Math.min(parent + 1, deepestLevel - 1);
    this.#open.push({ depth, rank, level });
    return level;
  }
}

function pageHeadings({ blocks }: LaidOutPage, bookmarks: readonly Bookmark[], body: BodyType): Candidate[] {
  const outline = new Map(bookmarks.map(({ title, level }) => [keyOf(title), level]));
  return blocks.flatMap((block, index): Candidate | [] => {
    if (block.kind === "table" || block.kind === "code" || block.aside) return [];
    if (block.lines > 4 || block.text.length > longestHeading || isCaption(block)) return [];
    const text = singleSpaced(block.text);
    if (!/\p{L}[\p{L}\p{M}]|\p{L}.*\p{L}/u.test(text)) return [];
    const [, decimal, roman, letter] = sectionNumber.exec(text) ?? [];
    const depth = decimal?.split(".").length ?? (roman ? 1 : letter ? 2 : 0);
    const statedLevel = block.tag ?? (outline.size > 0 ? outline.get(keyOf(text)) : undefined);
    const rank = Math.min(200, Math.round(block.size)) * 4 + (block.bold ? 2 : 0) + (block.italic ? 0 : 1);
    const candidate = { block, text, depth, rank, statedLevel };

    return statedLevel || looksLikeHeading(candidate, body, blocks[index + 1]) ? candidate : [];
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
  if (block.lines > 2 || scale < 0.88 || (isSentence && !depth)) return false;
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
