import { wordNotice } from "../../engine/notices.js";
import { OcrTally } from "../../engine/ocr/notices.js";
import { unreadReason } from "../../engine/pages/judgement.js";
import { formatPages, namePages } from "../../engine/pages/ranges.js";
import type { Chunk, StreamedPage } from "../../engine/types.js";
import { describeError } from "../output.js";

/** What became of one document's pages. */
export class PageTally {
  readonly #notices: string[] = [];
  readonly #ocr = new OcrTally();
  readonly #failures = new Map<number, Error | undefined>();
  readonly #unread = new Set<number>();
  readonly #hiding = new Set<number>();

  /** `onPage` is told the number of each page reached. */
  constructor(private readonly onPage: (page: number) => void) {}

  get failedPages(): number {
    return this.#failures.size;
  }

  get unreadPages(): number {
    return this.#unread.size + this.failedPages;
  }

  isUnread(page: number): boolean {
    return this.#unread.has(page) || this.#failures.has(page);
  }

  addPage(page: StreamedPage): void {
    this.#notices.push(...(page.notices ?? []));
    this.#ocr.add(page);
    const hasFailed = page.error || page.ocrUnread === "failed" || page.ocrUnread === "deadline";
    this.#add(page.page, hasFailed ? "page_error" : unreadReason(page), page);
  }

  addChunk(chunk: Chunk): void {
    this.#notices.push(...(chunk.notices ?? []));
    for (const page of chunk.pages) this.#add(page, chunk.unread, chunk);
  }

  #add(page: number, unread: Chunk["unread"], { error, hidden }: Pick<Chunk, "error" | "hidden">): void {
    if (unread === "page_error") this.#failures.set(page, error);
    else if (unread) this.#unread.add(page);
    if (hidden) this.#hiding.add(page);
    this.onPage(page);
  }

  /** A sentence for each thing that the output lacks, or that a reader should know of it. */
  notes(): string[] {
    const about = (pages: Iterable<number>, what: string) => {
      const list = formatPages([...pages]);
      return list ? [`${what}: ${namePages(list)}.`] : [];
    };
    const cause = [...this.#failures.values()].find(Boolean);
    return [
      ...this.#notices,
      ...this.#ocr.notices().map(wordNotice),
      ...about(this.#failures.keys(), `Reading failed${cause ? ` (${describeError(cause)})` : ""}`),
      ...about(this.#unread, "No text was read from what is scanned, drawn or garbled"),
      ...about(this.#hiding, "The output has hidden text, which a reader of the page cannot see"),
    ];
  }
}
