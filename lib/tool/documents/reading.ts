import type { Document } from "../../engine/document.js";
import { extractTyped } from "../../engine/extraction/extract.js";
import { type ExtractSettings, toExtractSettings } from "../../engine/extraction/settings.js";
import type { Notice } from "../../engine/notices.js";
import { formatPages, type PageRange } from "../../engine/pages/ranges.js";
import type { ExtractOptions, PdfDocument } from "../../engine/types.js";
import { type Excerpt, type ExcerptPage, includes, omission, selectPages } from "./excerpt.js";

export type TextRequest = {
  /** Default: all. */
  pages?: readonly PageRange[];
  maxPages: number;
  maxTextChars: number;
  /** Keep each page's figures in its `blocks`. */
  figureBlocks?: boolean;
};

/** Every engine's documents are of this class, whose `run` the public type leaves out. */
export const internalsOf = (document: PdfDocument) => document as Document;

/** The pages' Markdown and findings, before anything is put into words. `blocks` gives only the figures. */
export async function markdownOf(document: PdfDocument, options: ExtractOptions) {
  const request = { mode: "text", inspect: true, format: "markdown", ...options } as const;
  const settings: ExtractSettings = { ...toExtractSettings(request), blocks: options.blocks ? "figures" : false };
  const result = await internalsOf(document).run("extract", request, (context, call) =>
    extractTyped(context, request, call, settings),
  );
  const overLimit = result.omitted.find(({ reason }) => reason === "max_text_chars")?.pages ?? [];
  const pages = result.pages.map(
    (page): ExcerptPage => (includes(overLimit, page.page) ? { ...page, cut: true } : page),
  );
  const omitted = result.omitted.flatMap(({ pages, reason }) => omission(pages, reason));
  return { pages, omitted, overLimit, notices: result.notices };
}

export async function readText(document: PdfDocument, request: TextRequest, signal?: AbortSignal): Promise<Excerpt> {
  const { pageCount } = document;
  const { maxPages, maxTextChars, figureBlocks: blocks } = request;
  const range = formatPages(selectPages(pageCount, request.pages));
  const { pages, omitted, notices } = await markdownOf(document, { range, maxPages, maxTextChars, blocks, signal });
  const absent = request.pages?.filter(([first]) => first > pageCount) ?? [];
  const absence: Notice[] = absent.length > 0 ? [{ kind: "absent_pages", pages: absent, pageCount }] : [];
  return { pageCount, pages, omitted, notices: [...notices, ...absence], maxTextChars };
}
