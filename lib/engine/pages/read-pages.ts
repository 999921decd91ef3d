// The one way by which any call goes through a document's pages: read, judge, OCR, then analyse across pages.

import { PdfError } from "../errors.js";
import { loadFeatures } from "../load-features.js";
import { addOcr } from "../ocr/pages.js";
import { type OcrSettings, toOcrSettings } from "../ocr/recognizer.js";
import type { Call } from "../runtime/calls.js";
import type { Bookmark } from "../runtime/document-reply.js";
import { Job } from "../runtime/job.js";
import { finishNow, finishPaced, type Steps } from "../runtime/pace.js";
import type { SharedPdf } from "../runtime/shared-pdf.js";
import { type ReadOptions, readTask } from "../runtime/tasks.js";
import { type Batch, Batches } from "./batches.js";
import { type PageResult, toContent } from "./content.js";
import type { PageRange } from "./ranges.js";
import type { Selection } from "./selection.js";

export type ReadSettings = Partial<ReadOptions> & {
  /** Less than this is too little to stand for a page that is inspected. */
  minTextChars?: number;
  ocr?: boolean | OcrSettings;
  /** Called every few dozen pages, and after each that OCR went through, with the number of the page reached. */
  onProgress?: (page: number) => void;
};

/** Each selected page in turn. It opens the document if need be, and leaving the loop stops the reading. */
export async function* readPages(
  pdf: SharedPdf,
  selection: Selection,
  settings: ReadSettings,
  call: Call,
): AsyncGenerator<PageResult, void, undefined> {
  const ocr = toOcrSettings(settings.ocr);
  const inspect = settings.inspect || (ocr && ocr.pictures !== false);
  const wanted = selection.isWellFormed ? selection.wanted : [];
  // One worker opens the document or reads its bookmarks while the others start on pages.
  const opening = pdf.open(call);
  const needsBookmarks = settings.layout && !pdf.bookmarks && wanted.length > 0;
  const outline = needsBookmarks ? new Job(pdf, [{ operation: "outline" }], call) : undefined;
  const batches = new Batches(pdf, wanted, { ...settings, inspect }, call);
  try {
    const [{ pageCount }, features] = await Promise.all([opening, settings.layout && loadFeatures()]);
    // Throws if the selection names a page that the document lacks.
    selection.within(pageCount);
    batches.limitTo(pageCount);
    const pages = ocr
      ? addOcr(pdf, judgeBatches(batches, { minTextChars: settings.minTextChars }), settings, ocr, call)
      : judgeBatches(batches, settings);
    const readEarlier = (page: number) => readAlone(pdf, page, call);
    yield* features ? features.addStructure(pages, await bookmarksOf(pdf, outline), readEarlier) : pages;
  } finally {
    outline?.cancel();
    batches.close();
  }
}

/** The twin for calls that block their thread, which want plain text of pages that exist. */
export function* readPagesSync(pdf: SharedPdf, pages: readonly PageRange[], call: Call): Generator<PageResult> {
  const batches = new Batches(pdf, pages, {}, call);
  try {
    for (let batch = batches.nextSync(); batch.length > 0; batch = batches.nextSync()) yield* finishNow(judge(batch));
  } finally {
    batches.close();
  }
}

async function* judgeBatches(batches: Batches, { minTextChars, onProgress }: ReadSettings) {
  for (let batch = await batches.next(); batch.length > 0; batch = await batches.next()) {
    onProgress?.((batch.at(-1) as Batch[number]).page);
    yield* await finishPaced(judge(batch, minTextChars));
  }
}

function* judge(batch: Batch, minTextChars?: number): Steps<PageResult[]> {
  const results: PageResult[] = [];
  for (const { page, reply } of batch) {
    results.push(reply instanceof PdfError ? { page, error: reply } : yield* toContent(page, reply, minTextChars));
  }
  return results;
}

async function readAlone(pdf: SharedPdf, page: number, call: Call): Promise<PageResult> {
  const [reply] = (await new Job(pdf, [readTask(page, { layout: true })], call).results()) as [Batch[number]["reply"]];
  return reply instanceof PdfError ? { page, error: reply } : finishPaced(toContent(page, reply));
}

async function bookmarksOf(pdf: SharedPdf, job?: Job<{ operation: "outline" }>): Promise<Bookmark[]> {
  const [bookmarks] = (await job?.results()) ?? [];
  // An outline too long to send is done without, as headings are also found by their type.
  if (bookmarks instanceof PdfError && bookmarks.code !== "budget") throw bookmarks;
  if (Array.isArray(bookmarks)) pdf.bookmarks = bookmarks;
  return pdf.bookmarks ?? [];
}
