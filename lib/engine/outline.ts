import type { Call } from "./calls.js";
import { Job, only } from "./job.js";
import { labelOf } from "./page-reader.js";
import type { SharedPdf } from "./shared-pdf.js";
import type { OutlineEntry } from "./types.js";

export async function outline(pdf: SharedPdf, call: Call): Promise<OutlineEntry[]> {
  const bookmarks = only(await new Job(pdf, [{ operation: "outline" }], call).results());
  return bookmarks.map(({ title, level, page, label = "" }) => ({
    title: title.replace(/[\s\p{Cc}]+/gu, " ").trim(),
    level,
    ...(page !== undefined && { page, ...labelOf(page, label) }),
  }));
}
