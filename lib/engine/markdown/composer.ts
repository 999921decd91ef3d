import type { Bookmark, PageReply } from "../runtime/replies.js";
import type { Block, LaidOutPage } from "../structure/blocks.js";
import { BodyType } from "../structure/body-type.js";
import { rejoinParagraphs } from "../structure/floats.js";
import { gatherTitleNotes, splitRunIn } from "../structure/front-matter.js";
import { Headings } from "../structure/headings.js";
import { RunningText } from "../structure/running-text.js";
import { resolveHyphens } from "../text/hyphens.js";
import { pageNotes } from "../text/notes.js";
import { bareText, withoutLinkMarks } from "./marks.js";
import { writeBlocks, writeNote } from "./writer.js";

export type Heading = { title: string; level: number };

/** Takes one document's pages, read with `layout`, in batches and in order. What it remembers is bounded. */
export class MarkdownComposer {
  readonly #body = new BodyType();
  readonly #runningText = new RunningText();
  readonly #headings: Headings;

  constructor(bookmarks: readonly Bookmark[] = []) {
    this.#headings = new Headings(bookmarks);
  }

  /** Each page's Markdown, with the marks of markers.ts still in it. */
  write(replies: readonly PageReply[]): string[] {
    const { pages, levels } = this.#analyse(replies);
    return replies.map((reply, index) =>
      [writeBlocks(pages[index] ?? [], levels), ...pageNotes(reply).map(writeNote)].filter(Boolean).join("\n\n"),
    );
  }

  /** Each page's headings as plain text. Call this or `write` for a batch, not both. */
  headings(replies: readonly PageReply[]): Heading[][] {
    const { pages, levels } = this.#analyse(replies);
    return pages.map((blocks) =>
      blocks.flatMap((block) => {
        const level = levels.get(block);
        return level && block.kind !== "table" ? { title: bareText(resolveHyphens(block.text)), level } : [];
      }),
    );
  }

  #analyse(replies: readonly PageReply[]): { pages: Block[][]; levels: Map<Block, number> } {
    const pages = replies.map(toPage);
    this.#body.add(pages);
    const { repeats, originals } = this.#runningText.find(pages, this.#body.size);
    for (const page of pages) {
      page.blocks = gatherTitleNotes(page, this.#body.size).filter((block) => !repeats.has(block));
    }
    return { pages: pages.map(({ blocks }) => blocks), levels: this.#headings.find(pages, this.#body, originals) };
  }
}

function toPage({ layout, text, height, label }: PageReply): LaidOutPage {
  if (layout) return { ...layout, blocks: rejoinParagraphs(layout.blocks).flatMap(splitRunIn), height, label };
  // A page too large to send twice comes as its plain lines.
  const lines = withoutLinkMarks(text)
    .split(/[\r\n]+/)
    .map((line) => line.trim());
  const block: Block = {
    kind: "paragraph",
    box: [0, 0, 0, height],
    text: lines.join("\n"),
    size: 0,
    lines: lines.length,
    indent: 0,
    aside: true,
  };
  return { page: 0, blocks: [block], height, label };
}
