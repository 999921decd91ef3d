import type { PageContent, PageResult } from "../pages/content.js";
import type { Bookmark } from "../runtime/document-reply.js";
import { finishPaced, type Steps } from "../runtime/pace.js";
import type { LaidOutPage } from "./blocks.js";
import { BodyType } from "./body-type.js";
import { ContinuedTables, findContinuation, isAllContinuation, withFewRows } from "./continued-tables.js";
import { gatherTitleNotes } from "./front-matter.js";
import { Headings } from "./headings.js";
import { layOutPage } from "./page-layout.js";
import { RunningText } from "./running-text.js";

// Pages are analysed together up to either limit. Both are fixed, so the result never depends on how pages were read.
const maxWindowPages = 24;
const maxWindowChars = 2_000_000;
/** How far before a selected page its table's header is looked for. */
const maxPagesBack = 200;

/** Gives each page, read with `layout`, its `blocks`. What it remembers of earlier pages is bounded. */
export async function* addStructure(
  results: AsyncIterable<PageResult>,
  bookmarks: readonly Bookmark[],
  /** Reads a page that was not selected, for the header of a table that runs on from it. */
  readEarlier?: (page: number) => Promise<PageResult>,
): AsyncGenerator<PageResult, void, undefined> {
  const analysis = new Analysis(bookmarks, readEarlier);
  let window: PageResult[] = [];
  let pages = new Map<PageResult, LaidOutPage>();
  let chars = 0;
  for await (const result of results) {
    if (!("error" in result)) {
      chars += result.body.text.length;
      // As each arrives, since the workers may have nothing left to do once the window is full.
      pages.set(result, await finishPaced(layOutPage(result)));
    }
    if (window.push(result) < maxWindowPages && chars < maxWindowChars) continue;
    yield* await analysis.run(window, pages);
    window = [];
    pages = new Map();
    chars = 0;
  }
  yield* await analysis.run(window, pages);
}

class Analysis {
  readonly #body = new BodyType();
  readonly #runningText = new RunningText();
  readonly #headings: Headings;
  readonly #tables = new ContinuedTables();
  readonly #readEarlier?: (page: number) => Promise<PageResult>;
  #lastPage = 0;

  constructor(bookmarks: readonly Bookmark[], readEarlier?: (page: number) => Promise<PageResult>) {
    this.#readEarlier = readEarlier;
    this.#headings = new Headings(bookmarks);
  }

  async run(window: readonly PageResult[], pages: Map<PageResult, LaidOutPage>): Promise<PageResult[]> {
    const skipped = new Map<LaidOutPage, LaidOutPage[]>();
    for (const page of pages.values()) {
      if (page.page !== this.#lastPage + 1 && findContinuation(page))
        skipped.set(page, await this.#readBack(page.page));
      this.#lastPage = page.page;
    }
    return finishPaced(this.#analyse(window, pages, skipped));
  }

  /** The pages before `page` that were not read, back to the one where its table starts. */
  async #readBack(page: number): Promise<LaidOutPage[]> {
    const earlier: LaidOutPage[] = [];
    const floor = Math.max(this.#lastPage < page ? this.#lastPage : 0, page - 1 - maxPagesBack);
    for (let number = page - 1; number > floor && this.#readEarlier; number--) {
      const result = await this.#readEarlier(number);
      if ("error" in result) break;
      const laidOut = await finishPaced(layOutPage(result));
      earlier.unshift(withFewRows(laidOut));
      if (!isAllContinuation(laidOut)) break;
    }
    return earlier;
  }

  *#analyse(
    window: readonly PageResult[],
    pages: Map<PageResult, LaidOutPage>,
    skipped: Map<LaidOutPage, LaidOutPage[]>,
  ): Steps<PageResult[]> {
    this.#body.add([...pages.values()]);
    yield* this.#runningText.mark([...pages.values()], this.#body.size);
    for (const page of pages.values()) {
      for (const each of [...(skipped.get(page) ?? []), page]) {
        yield;
        this.#tables.add(each);
      }
      page.blocks = gatherTitleNotes(page, this.#body.size);
      this.#markHeadings(page);
    }
    return window.map((result) =>
      "error" in result ? result : ({ ...result, blocks: pages.get(result)?.blocks } satisfies PageContent),
    );
  }

  #markHeadings(page: LaidOutPage): void {
    const blocks = page.blocks.filter((block) => block.kind === "table" || block.running !== "repeat");
    const running = new Set(blocks.filter((block) => block.kind !== "table" && block.recurs));
    for (const [block, level] of this.#headings.find([{ ...page, blocks }], this.#body, running)) {
      if (block.kind !== "table") block.level = level;
    }
  }
}
