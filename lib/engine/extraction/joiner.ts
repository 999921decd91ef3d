import { detached } from "../text/marked-text.js";
import type { ExtractedPage } from "../types.js";

const separator = "\n\n";

export const defaultMaxTextChars = 200_000;

/** Joins pages' text up to a limit. `text` is cut at the limit itself, as clawpdf's is; `pages` keeps pages whole. */
export class TextJoiner {
  text = "";
  readonly pages: ExtractedPage[] = [];
  /** The page that reached the limit. */
  cutPage: number | undefined;

  constructor(private readonly maxChars: number) {}

  /** False if the page did not fit whole; no more may be added then. */
  add(page: ExtractedPage): boolean {
    const lead = this.text && page.text ? separator : "";
    const room = Math.max(0, this.maxChars - this.text.length - lead.length);
    if (page.text.length <= room) {
      this.text += lead + page.text;
      this.pages.push(page);
      return true;
    }
    // With no text before it, dropping the page would leave nothing to read and no way on.
    if (!this.text) this.pages.push(cut(page, room));
    if (room > 0) this.text += lead + detached(page.text.slice(0, room));
    this.cutPage = page.page;
    return false;
  }
}

function cut({ hidden = [], ...page }: ExtractedPage, length: number): ExtractedPage {
  const kept = hidden
    .filter(([start]) => start < length)
    .map(([start, end]): [number, number] => [start, Math.min(end, length)]);
  return { ...page, text: detached(page.text.slice(0, length)), ...(kept.length > 0 && { hidden: kept }) };
}
