// A page's blocks as callers get them.

import type { PageContent } from "../pages/content.js";
import type { PageShape } from "../runtime/document-reply.js";
import type { Steps } from "../runtime/pace.js";
import { appendText, type MarkedText, marks, type Run } from "../text/marked-text.js";
import { plainTextOf } from "../text/notation.js";
import type { Block, Box, Cell, Span } from "../types.js";
import type { BlockBox, LayoutBlock, TableCell, TextBlock } from "./blocks.js";
import { boxesOfBlock, toBox, toTextBox } from "./boxes.js";

export function* toPublicBlocks({
  blocks = [],
  notes,
  reply,
}: Pick<PageContent, "blocks" | "notes" | "reply">): Steps<Block[]> {
  const result: Block[] = [];
  for (const block of blocks) {
    result.push(yield* toBlock(block, reply));
    yield;
  }
  for (const figure of reply.figures ?? []) insertFigure(result, toBox(figure, reply));
  for (const line of notes.flatMap(({ lines }) => lines)) {
    result.push({ kind: "note", ...toText(line), boxes: line.box ? [toBox(line.box, reply)] : [] });
    yield;
  }
  return result;
}

function* toBlock(block: LayoutBlock, page: PageShape): Steps<Block> {
  const place = (box: BlockBox) => toTextBox(box, block.size, page);
  if (block.kind !== "table") {
    const boxes = boxesOfBlock(block).map(place);
    return { kind: kindOf(block), ...toText(block), boxes, ...(block.level && { level: block.level }) };
  }
  const whole: MarkedText = { text: "" };
  const rows: Cell[][] = [];
  for (const row of block.rows) {
    for (const [column, cell] of row.entries())
      appendText(whole, column > 0 ? "\t" : rows.length > 0 ? "\n" : "", cell);
    rows.push(row.map((cell) => toCell(cell, place(cell.box))));
    yield;
  }
  return { kind: "table", ...toText(whole), boxes: [place(block.box)], rows };
}

const kindOf = ({ kind, level, running, footnote }: TextBlock): Block["kind"] =>
  running ? "running" : level ? "heading" : footnote ? "note" : kind;

function toCell(cell: TableCell, box: Box): Cell {
  const { rowSpan = 1, colSpan = 1, header = false } = cell;
  return { ...toText(cell), box, rowSpan, colSpan, header };
}

function toText(marked: MarkedText): { text: string; spans: Span[] } {
  const { text, runs = [] } = marked;
  const spans: Span[] = [];
  let position = 0;
  for (const run of runs) {
    if (run[0] > position) spans.push({ text: text.slice(position, run[0]) });
    spans.push(toSpan(text, run));
    position = run[1];
  }
  if (position < text.length) spans.push({ text: text.slice(position) });
  return { text: plainTextOf(marked), spans };
}

function toSpan(text: string, [start, end, flags, href]: Run): Span {
  const span: Span = { text: text.slice(start, end) };
  for (const name of ["bold", "italic", "struck", "underlined", "hidden"] as const)
    if (flags & marks[name]) span[name] = true;
  for (const name of ["super", "sub"] as const) if (flags & marks[name]) span.script = name;
  return href ? { ...span, href } : span;
}

/** Before the first block that starts in it or under it. */
function insertFigure(blocks: Block[], box: Box): void {
  const follows = ({ x, y, width }: Box) => y >= box.y && x < box.x + box.width && x + width > box.x;
  const index = blocks.findIndex(({ boxes: [first] }) => first && follows(first));
  blocks.splice(index < 0 ? blocks.length : index, 0, { kind: "figure", text: "", spans: [], boxes: [box] });
}
