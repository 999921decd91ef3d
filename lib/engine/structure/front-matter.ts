// The opening of a paper: its title, its authors and their notes, then its abstract.
import { sliceText } from "../text/marked-text.js";
import type { LaidOutPage, LayoutBlock } from "./blocks.js";
import { isCaption } from "./floats.js";

const runIn = /^(Abstract|ABSTRACT|Acknowledge?ments?)(?:[.:] |\s?[—–]\s?|\n)(?=\P{Ll})/u;

/** Papers run these headings into their first paragraph. */
export function splitRunIn(block: LayoutBlock): LayoutBlock | LayoutBlock[] {
  if (block.kind !== "paragraph") return block;
  const [lead, title] = runIn.exec(block.text) ?? [];
  if (!lead || !title) return block;
  return [
    { ...block, ...sliceText(block, 0, title.length), lines: 1, bold: true },
    { ...block, ...sliceText(block, lead.length) },
  ];
}

const abstractAt = ({ page, blocks }: LaidOutPage) =>
  page === 1 ? blocks.findIndex((block) => block.kind === "paragraph" && /^abstract\b/i.test(block.text)) : -1;

/** What lies around the title, before the abstract. It may stand out, but holds no headings. */
export function bylineOf(page: LaidOutPage): Set<LayoutBlock> {
  const front = page.blocks.slice(0, Math.max(0, abstractAt(page))).filter((block) => block.kind !== "table");
  const titleSize = front.reduce((most, { size }) => Math.max(most, size), 0);
  return new Set(front.filter(({ size }) => size < 0.95 * titleSize));
}

/** Notes with no mark at the foot of the first page are about the paper or its authors, so they join the byline. */
export function gatherTitleNotes(page: LaidOutPage, bodySize: number): LayoutBlock[] {
  const at = abstractAt(page);
  if (at < 0) return page.blocks;
  const isNote = (block: LayoutBlock) =>
    block.kind === "paragraph" &&
    block.size < 0.85 * bodySize &&
    block.box[3] < page.height / 4 &&
    /^\p{Lu}.{60}/su.test(block.text) &&
    !block.aside &&
    !isCaption(block);
  const rest = page.blocks.slice(at);
  return [...page.blocks.slice(0, at), ...rest.filter(isNote), ...rest.filter((block) => !isNote(block))];
}
