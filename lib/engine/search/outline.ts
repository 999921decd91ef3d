import { shortened } from "../../shortened.js";
import type { PdfError } from "../errors.js";
import { labelOf, type PageContent } from "../pages/content.js";
import { readPages } from "../pages/read-pages.js";
import { Selection } from "../pages/selection.js";
import type { Call } from "../runtime/calls.js";
import type { Bookmark } from "../runtime/document-reply.js";
import { Job, only } from "../runtime/job.js";
import { finishPaced, mapInSteps } from "../runtime/pace.js";
import type { SharedPdf } from "../runtime/shared-pdf.js";
import { detached, hasMark, marks, oneLine } from "../text/marked-text.js";
import { plainTextOf } from "../text/notation.js";
import type { OutlineEntry, OutlineOptions } from "../types.js";

const maxTitleChars = 2000;

function entryOf({ title, level, page, label = "" }: Bookmark): OutlineEntry {
  const shown = title.length > maxTitleChars ? detached(shortened(title, maxTitleChars)) : title;
  return { title: oneLine(shown), level, ...(page !== undefined && { page, ...labelOf(page, label) }) };
}

export async function outline(pdf: SharedPdf, options: OutlineOptions, call: Call): Promise<OutlineEntry[]> {
  pdf.bookmarks ??= only(await new Job(pdf, [{ operation: "outline" }], call).results());
  const bookmarks = await finishPaced(mapInSteps(pdf.bookmarks, entryOf));
  if (options.bookmarksOnly || bookmarks.some(({ page }) => page !== undefined)) return bookmarks;
  // Pages cut from a larger file often keep its bookmarks, which then lead nowhere.
  const headings = await findHeadings(pdf, new Selection({}), options, call);
  return headings.length > 0 ? headings : bookmarks;
}

/** Those that a reader of the pages can see. */
export async function findHeadings(
  pdf: SharedPdf,
  selection: Selection,
  { ocr, onProgress, onPageError }: OutlineOptions,
  call: Call,
): Promise<OutlineEntry[]> {
  const entries: OutlineEntry[] = [];
  let failure: PdfError | undefined;
  let wasAnyRead = false;
  for await (const result of readPages(pdf, selection, { layout: true, inspect: true, ocr, onProgress }, call)) {
    if ("error" in result) {
      failure ??= result.error;
      onPageError?.(result.page, result.error);
      continue;
    }
    wasAnyRead = true;
    for (const heading of headingsOf(result)) entries.push(heading);
  }
  if (failure && !wasAnyRead) throw failure;
  return entries;
}

const headingsOf = ({ page, reply, blocks = [] }: PageContent): OutlineEntry[] =>
  blocks.flatMap((block) =>
    block.kind === "table" || !block.level || hasMark(block, marks.hidden)
      ? []
      : entryOf({ title: detached(plainTextOf(block)), level: block.level, page, label: reply.label }),
  );
