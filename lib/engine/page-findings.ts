import type { PageReply, Survey } from "./replies.js";
import type { PageFindings } from "./types.js";

export function judgePage(_reply: PageReply, _survey: Survey, _minTextChars: number): PageFindings {
  return {};
}
