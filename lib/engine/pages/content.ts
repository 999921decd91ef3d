import type { PdfError } from "../errors.js";
import type { Steps } from "../runtime/pace.js";
import type { PageReply, WordBox } from "../runtime/page-reply.js";
import type { LayoutBlock } from "../structure/blocks.js";
import { hyphenEdits } from "../text/hyphens.js";
import { editText, type MarkedText, moveRanges } from "../text/marked-text.js";
import { type PageNote, pageNotes } from "../text/notes.js";
import type { OcrUnreadReason, PageFindings, PageOcr } from "../types.js";
import { defaultMinTextChars, judgePage } from "./judgement.js";

/** A page that has been read and judged, before any of it is written. */
export type PageContent = {
  /** From 1. */
  page: number;
  reply: PageReply;
  /** The page's own text, with its broken words joined. */
  body: MarkedText;
  notes: PageNote[];
  /** Empty unless the page was inspected. */
  findings: PageFindings;
  ocr?: PageOcr;
  ocrUnread?: OcrUnreadReason;
  /** Ranges of `body`, if they were asked for. */
  wordBoxes?: WordBox[];
  /** If the layout was asked for. */
  blocks?: LayoutBlock[];
};

export type PageFailure = { page: number; error: PdfError };
export type PageResult = PageContent | PageFailure;

export const labelOf = (page: number, label: string) => (label && label !== `${page}` ? { label } : {});

export function* toContent(page: number, reply: PageReply, minTextChars = defaultMinTextChars): Steps<PageContent> {
  const { text, runs, hyphens, measures, wordBoxes } = reply;
  const edits = hyphens && hyphenEdits(text, hyphens);
  const body = edits ? editText(reply, edits) : { text, runs };
  const notes = yield* pageNotes(reply);
  const findings = measures ? judgePage({ reply, body, notes }, measures, minTextChars) : {};
  yield;
  return {
    page,
    reply,
    body,
    notes,
    findings,
    wordBoxes: wordBoxes && edits ? moveRanges(wordBoxes, edits) : wordBoxes,
  };
}
