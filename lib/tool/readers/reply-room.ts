// Clients cut or refuse a long reply. Claude Code takes 50,000 characters, Codex about 10,000 tokens, and Claude
// Desktop 1 MB.
import type { Limits } from "../../models/limits.js";
import type { ImageLimits } from "../documents/images.js";
import type { TextContent } from "../types.js";
import type { ImageContent } from "./types.js";

export const defaultMaxReplyChars = 30_000;
export const defaultMaxReplyBytes = 1_000_000;

/** For what a protocol wraps around the content, and for a reply's `details`. */
const envelopeBytes = 2000;

/** `maxTextChars` is the room for text in one reply, our own marks included. */
export type ReplyLimits = Limits & { maxReplyBytes?: number };

export type ReplyContent = readonly (TextContent | ImageContent)[];

/** Negative if the content is too large. */
const bytesLeft = (content: ReplyContent, { maxReplyBytes = defaultMaxReplyBytes }: ReplyLimits) =>
  maxReplyBytes - envelopeBytes - Buffer.byteLength(JSON.stringify(content));

/** A client that joins the parts puts a line break between them. */
const charsOf = (content: ReplyContent) =>
  content.reduce((sum, part) => sum + (part.type === "text" ? part.text.length + 1 : 0), -1);

export const fits = (content: ReplyContent, limits: ReplyLimits) =>
  charsOf(content) <= limits.maxTextChars && bytesLeft(content, limits) >= 0;

/**
 * How many of `count` items one reply has room for. `contentOf` writes the whole reply for a number of them, with its
 * way to read on. The result is at least `min` even if that does not fit, so that reading on always makes progress.
 */
export function countFitting(count: number, contentOf: (count: number) => ReplyContent, limits: ReplyLimits, min = 1) {
  if (count <= min || fits(contentOf(count), limits)) return count;
  let [good, bad] = [min, count];
  while (bad - good > 1) {
    const middle = Math.floor((good + bad) / 2);
    if (fits(contentOf(middle), limits)) good = middle;
    else bad = middle;
  }
  return good;
}

/** The room for a reply's images, before base64. Text keeps three bytes a character, up to a quarter of the reply. */
export function imageLimitsOf(limits: ReplyLimits): ImageLimits {
  const bytes = bytesLeft([], limits);
  const maxTotalBytes = Math.max(1, ((bytes - Math.min(3 * limits.maxTextChars, bytes / 4)) * 3) / 4);
  return { maxPixels: limits.maxPixels, maxTotalBytes };
}
