// What can be said of a page's blocks from that page alone.

import type { Steps } from "../runtime/pace.js";
import type { PageReply } from "../runtime/page-reply.js";
import { hyphenEdits } from "../text/hyphens.js";
import { type Edit, editText, type MarkedText, sliceText, type TextReply } from "../text/marked-text.js";
import { maxPieceChars } from "../text/pieces.js";
import type { LaidOutPage, LayoutBlock } from "./blocks.js";
import { rejoinParagraphs } from "./floats.js";
import { splitRunIn } from "./front-matter.js";

type PageSource = { page: number; reply: PageReply; body: MarkedText };

/** The reply's blocks are changed in place. */
export function* layOutPage({ page, reply, body }: PageSource): Steps<LaidOutPage> {
  const { height, label } = reply;
  if (!reply.blocks) return { page, height, label, blocks: yield* plainLines(body, reply) };
  const { blocks } = reply;
  resolveHyphens(
    blocks.flatMap((block): TextReply | TextReply[] => (block.kind === "table" ? block.rows.flat() : block)),
  );
  yield;
  return { page, height, label, blocks: rejoinParagraphs(blocks).flatMap(splitRunIn) };
}

/** The texts of a page are weighed together, since one may show how another's word is spelt. */
function resolveHyphens(texts: TextReply[]): void {
  if (!texts.some(({ hyphens }) => hyphens)) return;
  const page = texts.map(({ text }) => text).join("\n");
  let offset = 0;
  const positions = texts.flatMap(({ text, hyphens = [] }) => {
    const start = offset;
    offset += text.length + 1;
    return hyphens.map((at) => start + at);
  });
  const edits = hyphenEdits(page, positions);
  let next = 0;
  for (const text of texts) {
    const own = text.hyphens?.map((at): Edit => [at, at + 1, edits[next++]?.[2] ?? "-"]);
    if (own) Object.assign(text, editText(text, own));
  }
}

/** A page too large to send twice comes as its plain lines, in blocks of a size that can be worked on at once. */
function* plainLines(body: MarkedText, { width, height }: PageReply): Steps<LayoutBlock[]> {
  const blocks: LayoutBlock[] = [];
  for (let start = 0; start < body.text.length; ) {
    const room = body.text.slice(start, start + maxPieceChars);
    const lastBreak = room.length < maxPieceChars ? 0 : room.lastIndexOf("\n") + 1 || room.lastIndexOf(" ") + 1;
    const end = start + (lastBreak || room.replace(/[\ud800-\udbff]$/, "").length || 1);
    const part = sliceText(body, start, end);
    const gaps = Array.from(part.text.matchAll(/\s+/g)).flatMap(({ 0: gap, index }): Edit[] => {
      const isAtEdge = index === 0 || index + gap.length === part.text.length;
      return isAtEdge || /[\r\n]/.test(gap) ? [[index, index + gap.length, isAtEdge ? "" : "\n"]] : [];
    });
    const lines = editText(part, gaps);
    const shape = { size: 0, lines: gaps.length + 1, indent: 0, aside: true } as const;
    if (lines.text) blocks.push({ kind: "paragraph", box: [0, 0, width, height], ...lines, ...shape });
    start = end;
    yield;
  }
  return blocks;
}
