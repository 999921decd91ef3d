import type { OcrReply } from "../ocr/task.js";
import type { RenderReply } from "../render/task.js";
import type { Bookmark, PageShape, Summary } from "./document-reply.js";
import type { PageReply } from "./page-reply.js";

/** What workers answer to each operation. */
export type Replies = {
  open: Summary;
  outline: Bookmark[];
  /** The page asked for and some after it. */
  measure: PageShape[];
  read: PageReply;
  render: RenderReply;
  ocr: OcrReply;
};
