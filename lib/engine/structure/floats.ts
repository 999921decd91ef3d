import { appendText } from "../text/marked-text.js";
import type { LayoutBlock, TextBlock } from "./blocks.js";

const caption =
  /^(?:fig(?:ure|ura)?|tab(?:le|elle|leau|la)?|abb(?:ildung)?|exhibit|chart|algorithm|listing)\.? ?[\dIVX]/i;

export const isCaption = (block: LayoutBlock) => block.kind !== "table" && caption.test(block.text);

const breaksOff = (block: TextBlock) => block.lines > 1 && /[\p{Ll},]/u.test(block.text.slice(-1));

function extend(paragraph: TextBlock, rest: TextBlock): void {
  appendText(paragraph, " ", rest);
  paragraph.lines += rest.lines;
  paragraph.boxes ??= [paragraph.box];
  paragraph.boxes.push(...(rest.boxes ?? [rest.box]));
}

/** Mends each paragraph that a figure, a table or the footnotes of a column cut in two, and puts those after it. */
export function rejoinParagraphs(blocks: readonly LayoutBlock[]): LayoutBlock[] {
  const result: LayoutBlock[] = [];
  let open: { block: TextBlock; bottom: number; isCut: boolean } | undefined;
  for (const block of blocks) {
    if (open && (block.kind === "table" || isCaption(block) || block.size < 0.95 * open.block.size)) {
      open.isCut ||= isCaption(block);
      result.push(block);
      continue;
    }
    const last = open;
    open = undefined;
    if (block.kind !== "paragraph") {
      result.push(block);
      continue;
    }
    const resumes = last && (last.isCut || block.box[1] > last.bottom) && /^\p{Ll}/u.test(block.text);
    if (resumes) extend(last.block, block);
    else result.push(block);
    if (breaksOff(block) && !isCaption(block))
      open = { block: resumes ? last.block : block, bottom: block.box[1], isCut: false };
  }
  return result;
}
