import type { Bookmark, PageReply } from "../runtime/replies.js";
import type { ExtractedPage } from "../types.js";
import { resolveHyphens } from "./hyphens.js";
import { hiddenEnd, hiddenStart } from "./markers.js";
import { pageNotes } from "./notes.js";

/** Writes the text of a batch of pages. It is called for each batch of one document in turn, and may keep state. */
export type PageComposer = (pages: readonly PageReply[]) => string[];

export const composePlainText: PageComposer = (pages) => pages.map(plainText);

let markdown: Promise<typeof import("../markdown/composer.js")> | undefined;

/** Loaded on first use, to keep it out of the start of programs that read plain text. */
export async function createMarkdownComposer(bookmarks: readonly Bookmark[]): Promise<PageComposer> {
  markdown ??= import("../markdown/composer.js");
  const composer = new (await markdown).MarkdownComposer(bookmarks);
  return (pages) => composer.write(pages);
}

/** The page's own text, then its form values and annotations. */
export function plainText(page: PageReply): string {
  const notes = pageNotes(page).flatMap(({ title, lines }) => [`[${title}]`, ...lines]);
  return notes.length === 0 ? page.text : [page.text, ...notes].filter(Boolean).join("\r\n");
}

const hiddenMark = new RegExp(`[${hiddenStart}${hiddenEnd}]`, "g");

/** Resolves the marks that a worker left in the text. */
export function finishText(marked: string): Pick<ExtractedPage, "text" | "hidden"> {
  const withHiddenMarks = resolveHyphens(marked);
  if (!withHiddenMarks.includes(hiddenStart)) return { text: withHiddenMarks };
  const hidden: [number, number][] = [];
  let removed = 0;
  let start = 0;
  const text = withHiddenMarks.replace(hiddenMark, (mark, at: number) => {
    if (mark === hiddenStart) start = at - removed;
    else hidden.push([start, at - removed]);
    removed++;
    return "";
  });
  return { text, hidden };
}
