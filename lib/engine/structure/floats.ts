import type { Block, TextBlock } from "./blocks.js";

const caption =
  /^(?:fig(?:ure|ura)?|tab(?:le|elle|leau|la)?|abb(?:ildung)?|exhibit|chart|algorithm|listing)\.? ?[\dIVX]/i;

export const isCaption = (block: Block) => block.kind !== "table" && caption.test(block.text);

const breaksOff = (block: TextBlock) => block.lines > 1 && /[\p{Ll},]/u.test(block.text.slice(-1));

/** Mends each paragraph that a figure, a table or the footnotes of a column cut in two, and puts those after it. */
export function rejoinParagraphs(blocks: readonly Block[]): Block[] {
  const result: Block[] = [];
  let open: { block: TextBlock; bottom: number; at: number; isCut: boolean } | undefined;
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
    const whole = resumes
      ? { ...last.block, text: `${last.block.text} ${block.text}`, lines: last.block.lines + block.lines }
      : block;
    const at = resumes ? last.at : result.length;
    result[at] = whole;
    if (breaksOff(block) && !isCaption(block)) open = { block: whole, bottom: block.box[1], at, isCut: false };
  }
  return result;
}
