import type { PageContent, PageResult } from "../pages/content.js";
import type { Bookmark } from "../runtime/document-reply.js";
import { finishPaced, type Steps } from "../runtime/pace.js";
import type { LaidOutPage } from "./blocks.js";
import { BodyType } from "./body-type.js";
import { gatherTitleNotes } from "./front-matter.js";
import { Headings } from "./headings.js";
import { layOutPage } from "./page-layout.js";
import { RunningText } from "./running-text.js";

// Pages are analysed together up to either limit. Both are fixed, so the result never depends on how pages were read.
const maxWindowPages = 24;
const maxWindowChars = 2_000_000;

/** Gives each page, read with `layout`, its `blocks`. What it remembers of earlier pages is bounded. */
export async function* addStructure(
  results: AsyncIterable<PageResult>,
  bookmarks: readonly Bookmark[],
): AsyncGenerator<PageResult, void, undefined> {
  const analysis = new Analysis(bookmarks);
  let window: PageResult[] = [];
  let chars = 0;
  for await (const result of results) {
    chars += "error" in result ? 0 : result.body.text.length;
    if (window.push(result) < maxWindowPages && chars < maxWindowChars) continue;
    yield* await finishPaced(analysis.run(window));
    window = [];
    chars = 0;
  }
  yield* await finishPaced(analysis.run(window));
}

class Analysis {
  readonly #body = new BodyType();
  readonly #runningText = new RunningText();
  readonly #headings: Headings;

  constructor(bookmarks: readonly Bookmark[]) {
    this.#headings = new Headings(bookmarks);
  }

  *run(window: readonly PageResult[]): Steps<PageResult[]> {
    const pages = new Map<PageResult, LaidOutPage>();
    for (const result of window) if (!("error" in result)) pages.set(result, yield* layOutPage(result));
    this.#body.add([...pages.values()]);
    for (const page of pages.values()) {
      yield;
      this.#markRunningText(page);
    }
    for (const page of pages.values()) {
      yield;
      page.blocks = gatherTitleNotes(page, this.#body.size);
      this.#markHeadings(page);
    }
    return window.map((result) =>
      "error" in result ? result : ({ ...result, blocks: pages.get(result)?.blocks } satisfies PageContent),
    );
  }

  #markRunningText(page: LaidOutPage): void {
    const { repeats, originals } = this.#runningText.find([page], this.#body.size);
    for (const block of originals) if (block.kind !== "table") block.running = "first";
    for (const block of repeats) if (block.kind !== "table") block.running = "repeat";
  }

  #markHeadings(page: LaidOutPage): void {
    const blocks = page.blocks.filter((block) => block.kind === "table" || block.running !== "repeat");
    const running = new Set(blocks.filter((block) => block.kind !== "table" && block.running));
    for (const [block, level] of this.#headings.find([{ ...page, blocks }], this.#body, running)) {
      if (block.kind !== "table") block.level = level;
    }
  }
}
