// What native/worker/ocr_task.cc is asked, and what it answers.

import type { ModelsHandle } from "../runtime/addon.js";
import type { PageReply } from "../runtime/page-reply.js";

export type OcrTask = {
  operation: "ocr";
  page: number;
  models: ModelsHandle;
  /** `add` keeps the page's own text, and reads only what else it shows. `turn` only finds which way is up. */
  goal: "add" | "replace" | "turn";
};

export type OcrReply = {
  /** Clockwise, to make the page upright. */
  quarterTurns: number;
  /** Lines that look like text, and gave none that can be trusted. */
  unreadLines?: number;
  /** Absent if nothing was read. The page comes inspected, with its layout and word boxes. */
  read?: { language: string; confidence: number; page: PageReply };
  /** In place of all else. */
  badModel?: { language: string; reason: string };
};
