// What callers give to search() and outline(), and get from them.

import type { PdfError } from "../errors.js";
import type { Box } from "../structure/types.js";
import type { CallOptions, OcrOptions } from "../types.js";

export type OutlineEntry = {
  title: string;
  /** From 1. */
  level: number;
  /** Absent for a bookmark that leads to no page of this document. */
  page?: number;
  /** The printed page number, where it differs from `page`. */
  label?: string;
};

type WalkOptions = CallOptions & {
  /** As in `extract`. An open document keeps what it has read. */
  ocr?: boolean | OcrOptions;
  /** Called every few dozen pages, and after each that OCR went through, with the number of the page reached. */
  onProgress?: (page: number) => void;
};

export type OutlineOptions = WalkOptions & {
  /** Never look for headings, which takes reading every page. */
  bookmarksOnly?: boolean;
  /** Called for each page that could not be searched for headings. */
  onPageError?: (page: number, error: PdfError) => void;
};

export type SearchOptions = WalkOptions & {
  /** Pages to search, such as `"1,3,7-9"`. Default: all. */
  range?: string;
  /** Take the query as a question, and give the pages that bear most on it: one hit each, best first. */
  rank?: boolean;
  /** Hits in one result. Default 20. */
  limit?: number;
  /** The `nextCursor` of the last result for the same query. */
  cursor?: string;
};

export type SearchHit = {
  page: number;
  /** The printed page number, where it differs from `page`. */
  label?: string;
  /** The match as it is written, with the text around it, on one line. */
  snippet: string;
  /** The snippet quotes text that a reader of the page cannot see. */
  hidden?: true;
  /** Around the words of the match, one for each line. */
  boxes: Box[];
};

/** `scan` is any page whose content is a picture. */
export type UnsearchedReason = "scan" | "garbled" | "blank" | "page_error";

export type SearchResult = {
  /** One for each occurrence, in order. With `rank`, one for each page, which quotes the line that matches best. */
  hits: SearchHit[];
  /** Present only if there are more hits. */
  nextCursor?: string;
  /** Of the pages that this result went through, those with no text to search, such as `"2,7-9"`. */
  unsearched: { pages: string; reason: UnsearchedReason }[];
  /** As in an extraction. Attached files, for one, are not searched. */
  notices?: string[];
};
