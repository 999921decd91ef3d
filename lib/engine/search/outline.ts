import { type Heading, MarkdownComposer } from "../markdown/composer.js";
import { labelOf } from "../pages/batches.js";
import { readPages } from "../pages/read-pages.js";
import type { Call } from "../runtime/calls.js";
import { Job, only } from "../runtime/job.js";
import type { PageReply } from "../runtime/replies.js";
import type { SharedPdf } from "../runtime/shared-pdf.js";
import { oneLine } from "../text/markers.js";
import type { PageComposer } from "../text/plain-text.js";
import type { OutlineEntry, OutlineOptions } from "../types.js";

function entryOf({ title, level }: Heading, page: number | undefined, label = ""): OutlineEntry {
  return { title: oneLine(title), level, ...(page !== undefined && { page, ...labelOf(page, label) }) };
}

export async function outline(
  pdf: SharedPdf,
  pageCount: number,
  options: OutlineOptions,
  call: Call,
): Promise<OutlineEntry[]> {
  pdf.bookmarks ??= only(await new Job(pdf, [{ operation: "outline" }], call).results());
  const bookmarks = pdf.bookmarks.map((bookmark) => entryOf(bookmark, bookmark.page, bookmark.label));
  if (bookmarks.some(({ page }) => page !== undefined)) return bookmarks;
  // Pages cut from a larger file often keep its bookmarks, which then lead nowhere.
  const headings = await findHeadings(pdf, pageCount, options, call);
  return headings.length > 0 ? headings : bookmarks;
}

async function findHeadings(pdf: SharedPdf, pageCount: number, { onProgress }: OutlineOptions, call: Call) {
  const composer = new MarkdownComposer();
  const headingsOf = new WeakMap<PageReply, Heading[]>();
  const compose: PageComposer = (replies) => {
    for (const [index, headings] of composer.headings(replies).entries()) {
      headingsOf.set(replies[index] as PageReply, headings);
    }
    return [];
  };

  const entries: OutlineEntry[] = [];
  let failures = 0;
  const settings = { format: "markdown", inspect: false, minTextChars: 0, compose } as const;
  for await (const read of readPages(pdf, [[1, pageCount]], settings, call, onProgress)) {
    if (!("error" in read)) {
      for (const heading of headingsOf.get(read.reply) ?? [])
        entries.push(entryOf(heading, read.page, read.reply.label));
    } else if (++failures === pageCount) throw read.error;
  }
  return entries;
}
