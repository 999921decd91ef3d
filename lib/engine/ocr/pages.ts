// The step of readPages that gives scans, garbled pages and pictures of text their words.

import { PdfError } from "../errors.js";
import { type PageContent, type PageResult, toContent } from "../pages/content.js";
import { gapOf } from "../pages/judgement.js";
import type { ReadSettings } from "../pages/read-pages.js";
import type { Call } from "../runtime/calls.js";
import { finishPaced } from "../runtime/pace.js";
import type { SharedPdf } from "../runtime/shared-pdf.js";
import { type OcrSettings, type Recognition, Recognizer } from "./recognizer.js";
import type { OcrTask } from "./task.js";

/** Pages that need no OCR wait in line behind those that do, and this bounds their memory. */
const maxWaitingPages = 48;
const pagesBetweenProgress = 24;

function goalOf(content: PageContent, { pictures = true }: OcrSettings): OcrTask["goal"] | undefined {
  const gap = gapOf(content);
  if (gap === "garbled") return "replace";
  if (gap === "scan") return "add";
  const { findings, reply } = content;
  if (!pictures || !reply.measures) return undefined;
  const hasImage = reply.measures.imageShare > 0;
  return findings.needsImage === "marks" || (hasImage && (findings.needsImage || findings.figure)) ? "add" : undefined;
}

async function withWords(content: PageContent, found: Recognition, settings: ReadSettings): Promise<PageResult> {
  if (found === "late") return { ...content, ocrUnread: "deadline" };
  if (found instanceof PdfError) return { ...content, ocrUnread: "failed" };
  const { read, quarterTurns, unreadLines } = found;
  if (!read && unreadLines) return { ...content, ocrUnread: "illegible" };
  if (!read) return gapOf(content) ? { ...content, ocrUnread: "no_text" } : content;
  const { language, confidence, page: reply } = read;
  if (!settings.wordBoxes) reply.wordBoxes = undefined;
  if (!settings.layout) reply.blocks = undefined;
  return {
    ...(await finishPaced(toContent(content.page, reply))),
    // OCR may err, and reads no drawing, so the page's image is worth as much as before.
    findings: content.findings,
    ocr: { confidence, language, ...(quarterTurns > 0 && { quarterTurns }), ...(!!unreadLines && { unreadLines }) },
  };
}

/** Gives the pages in their order, with one under way on each worker and one more ready to start. */
export async function* addOcr(
  pdf: SharedPdf,
  pages: AsyncIterable<PageResult>,
  settings: ReadSettings,
  ocr: OcrSettings,
  call: Call,
): AsyncGenerator<PageResult, void, undefined> {
  const recognizer = await Recognizer.create(pdf, ocr, call);
  const waiting: { result: PageResult; found?: Promise<Recognition> }[] = [];
  let pageCount = 0;
  let pagesRead = 0;
  async function takeFirst(): Promise<PageResult> {
    const { result, found } = waiting.shift() as (typeof waiting)[number];
    const recognition = await found;
    const wasRead = recognition !== undefined && recognition !== "late";
    if (wasRead) ocr.onProgress?.({ page: result.page, pagesRead: ++pagesRead });
    if (++pageCount % pagesBetweenProgress === 0 || wasRead) settings.onProgress?.(result.page);
    return recognition === undefined || "error" in result ? result : withWords(result, recognition, settings);
  }
  const isFull = () =>
    waiting.length > maxWaitingPages || waiting.filter(({ found }) => found).length > pdf.pool.settings.workers;
  try {
    for await (const result of pages) {
      const goal = "error" in result ? undefined : goalOf(result, ocr);
      const found = goal && recognizer.recognize(result.page, goal);
      // Its failure surfaces when its turn comes, or not at all if the loop has been left.
      found?.catch(() => {});
      waiting.push({ result, found });
      while (waiting.length > 0 && (!waiting[0]?.found || isFull())) yield await takeFirst();
    }
    while (waiting.length > 0) yield await takeFirst();
  } finally {
    recognizer.close();
  }
}
