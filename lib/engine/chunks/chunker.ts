import { blockPieces, isRepeat, type OpenItem, separatorOf } from "../markdown/writer.js";
import type { PageContent } from "../pages/content.js";
import type { Steps } from "../runtime/pace.js";
import type { LayoutBlock } from "../structure/blocks.js";
import { boxesOfBlock, toTextBox } from "../structure/boxes.js";
import { detached, oneLine } from "../text/marked-text.js";
import { plainTextOf } from "../text/notation.js";
import { joinPieces } from "../text/pieces.js";
import type { Chunk } from "../types.js";
import { type BlockPart, paragraphOf, splitBlock } from "./split.js";

type ChunkedPage = Pick<PageContent, "page" | "reply" | "blocks" | "notes" | "ocr">;

export const minChunkChars = 32;

/** Fills chunks with a document's blocks in order. A heading starts a new one, and only a block too long for any is cut. */
export class Chunker {
  readonly #ready: Chunk[] = [];
  readonly #sections: { title: string; level: number }[] = [];
  #open: Chunk | undefined;
  #hasOnlyHeadings = false;
  #list: OpenItem[] = [];

  constructor(private readonly maxChars: number) {}

  /** Gives the chunks that the page completes. */
  *addPage(page: ChunkedPage): Steps<Chunk[]> {
    for (const block of [...(page.blocks ?? []), ...noteBlocks(page)]) {
      if (!isRepeat(block)) yield* this.#addBlock(block, page);
      yield;
    }
    return this.#ready.splice(0);
  }

  /** Ends the open chunk, and gives it with one that reports the page. */
  report(page: number, unread: Chunk["unread"], error: Error): Chunk[] {
    return [...this.finish(), { text: "", headings: this.#headings(), pages: [page], boxes: [], unread, error }];
  }

  finish(): Chunk[] {
    this.#close();
    return this.#ready.splice(0);
  }

  *#addBlock(block: LayoutBlock, page: ChunkedPage): Steps<void> {
    const level = block.kind === "table" ? undefined : block.level;
    if (level && block.kind !== "table") this.#enterSection(oneLine(plainTextOf(block)), level);
    const add = (part: BlockPart, separator: string) => {
      this.#append(part, separator, block.size, page);
      this.#hasOnlyHeadings = level !== undefined;
    };
    const boxes = boxesOfBlock(block);
    const separator = separatorOf(block, this.#list);
    const whole = yield* joinPieces(blockPieces(block, this.#list));
    const room = this.maxChars - (this.#open ? this.#open.text.length + separator.length : 0);
    if (whole.text.length <= room) return add({ ...whole, boxes }, separator);

    // A heading alone says little, so it keeps the start of what follows it.
    const staysWithHeading = this.#hasOnlyHeadings && room >= Math.max(minChunkChars, this.maxChars / 2);
    if (!staysWithHeading) this.#close();
    this.#list = [];
    const alone = yield* joinPieces(blockPieces(block, this.#list));
    const maxChars = staysWithHeading ? room : this.maxChars;
    const parts = alone.text.length <= maxChars ? [{ ...alone, boxes }] : yield* splitBlock(block, maxChars);
    for (const [index, part] of parts.entries()) {
      if (index > 0) this.#close();
      add(part, separator);
    }
  }

  #enterSection(title: string, level: number): void {
    const parents = this.#sections.filter((section) => section.level < level);
    if (!this.#hasOnlyHeadings || parents.length < this.#sections.length) this.#close();
    this.#sections.splice(0, this.#sections.length, ...parents, { title: detached(title), level });
  }

  #headings(): string[] {
    return this.#sections.map(({ title }) => title);
  }

  #append(
    { text, hidden = [], boxes }: BlockPart,
    separator: string,
    size: number,
    { page, reply, ocr }: ChunkedPage,
  ): void {
    const chunk: Chunk = this.#open ?? { text: "", headings: [], pages: [], boxes: [] };
    this.#open = chunk;
    if (chunk.text) chunk.text += separator;
    for (const [start, end] of hidden) {
      chunk.hidden ??= [];
      chunk.hidden.push([chunk.text.length + start, chunk.text.length + end]);
    }
    chunk.text += text;
    chunk.headings = this.#headings();
    if (ocr) chunk.ocr = true;
    if (chunk.pages.at(-1) !== page) chunk.pages.push(page);
    const placed = boxes.map((box) => ({ page, ...toTextBox(box, size, reply) }));
    chunk.boxes.push(...placed.filter(({ width, height }) => width > 0 && height > 0));
  }

  #close(): void {
    if (this.#open) this.#ready.push({ ...this.#open, text: detached(this.#open.text) });
    this.#open = undefined;
    this.#hasOnlyHeadings = false;
    this.#list.length = 0;
  }
}

/** Form values and annotations, under their titles. */
function noteBlocks({ notes }: ChunkedPage): LayoutBlock[] {
  const lines = notes.flatMap(({ title, lines }) => [{ text: `[${title}]`, box: undefined }, ...lines]);
  return lines.map((line) => paragraphOf(line, line.box ?? [0, 0, 0, 0]));
}
