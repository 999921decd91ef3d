import type { PageShape } from "../runtime/document-reply.js";
import type { WordBox } from "../runtime/page-reply.js";
import type { Box } from "../types.js";
import type { BlockBox, LayoutBlock } from "./blocks.js";

const tenths = (points: number) => Math.round(points * 10) / 10;

/** From the top left, grown by `margin` points and kept within the page. */
export function toBox([left, bottom, right, top]: BlockBox, page: PageShape, margin = 0): Box {
  const within = (position: number, size: number) => Math.min(Math.max(position, 0), size);
  const x = within(left - margin, page.width);
  const y = within(page.height - top - margin, page.height);
  const width = within(right + margin, page.width) - x;
  const height = within(page.height - bottom + margin, page.height) - y;
  return { x: tenths(x), y: tenths(y), width: tenths(width), height: tenths(height) };
}

export const joined = (a: BlockBox, b: BlockBox): BlockBox => [
  Math.min(a[0], b[0]),
  Math.min(a[1], b[1]),
  Math.max(a[2], b[2]),
  Math.max(a[3], b[3]),
];

/** Layout takes a line as one em high. Accents, descenders and slanted letters reach about this far beyond it. */
const overhangEms = 0.15;

/** A box that holds all the ink of text of this size. */
export const toTextBox = (box: BlockBox, size: number, page: PageShape) => toBox(box, page, overhangEms * size);

export const boxesOfBlock = (block: LayoutBlock) => (block.kind !== "table" && block.boxes) || [block.box];

/** Whether two words follow one another, across the page or down it. */
function areInLine(a: BlockBox, b: BlockBox): boolean {
  const gapOn = (axis: 0 | 1) => Math.max(a[axis], b[axis]) - Math.min(a[axis + 2] as number, b[axis + 2] as number);
  const [width, height] = [b[2] - b[0], b[3] - b[1]];
  const isAcross = gapOn(1) < -height / 2 && gapOn(0) < height;
  const isDown = height >= width && Math.abs(a[0] - b[0]) + Math.abs(a[2] - b[2]) < width / 2 && gapOn(1) < width;
  return isAcross || isDown;
}

/** The words that a stretch of a page's text touches, as one box for each line. */
export function boxesOfRange(words: readonly WordBox[], start: number, end: number, page: PageShape): Box[] {
  const lines: BlockBox[] = [];
  for (const [from, to, box] of words) {
    if (from >= end) break;
    if (to <= start) continue;
    const line = lines.at(-1);
    if (line && areInLine(line, box)) lines[lines.length - 1] = joined(line, box);
    else lines.push(box);
  }
  return lines.map((line) => toBox(line, page));
}
