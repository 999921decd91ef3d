import type { Steps } from "../runtime/pace.js";
import type { LayoutBlock, TextBlock } from "../structure/blocks.js";
import { singleSpaced, sliceText } from "../text/marked-text.js";
import { plainPieces, plainTextOf } from "../text/notation.js";
import type { PageNote } from "../text/notes.js";
import { joinPieces, mapPieces, type Pieces, type WrittenText } from "../text/pieces.js";
import { withoutControls } from "./escape.js";
import { inlinePieces } from "./inline.js";
import { flattenTable, tablePieces } from "./table.js";

const maxItemDepth = 6;
/** Items whose indents differ by less are at one depth. */
const minNestingEms = 0.7;

export const writeMarkdown = (blocks: readonly LayoutBlock[], notes: readonly PageNote[] = []): Steps<WrittenText> =>
  joinPieces(pagePieces(blocks, notes));

export const isRepeat = (block: LayoutBlock) => block.kind !== "table" && block.running === "repeat";

const isListItem = (block: LayoutBlock) => block.kind === "item" && !block.level;

/** What comes between a block and the one before it. */
export const separatorOf = (block: LayoutBlock, list: readonly OpenItem[]) =>
  isListItem(block) && list.length > 0 ? "\n" : "\n\n";

/** `list` has the items that the block may be nested in, and is brought up to date. */
export function blockPieces(block: LayoutBlock, list: OpenItem[] = []): Pieces {
  if (!isListItem(block)) list.length = 0;
  if (block.kind === "table") return tablePieces(flattenTable(block.rows));
  if (block.level) return headingPieces(block, block.level);
  if (block.kind === "code") return codePieces(block);
  return block.kind === "item" ? itemPieces(block, list) : inlinePieces(block, "lines");
}

function* pagePieces(blocks: readonly LayoutBlock[], notes: readonly PageNote[]): Pieces {
  const list: OpenItem[] = [];
  let isFirst = true;
  for (const block of blocks) {
    if (isRepeat(block)) continue;
    if (!isFirst) yield separatorOf(block, list);
    isFirst = false;
    yield* blockPieces(block, list);
  }
  for (const { title, lines } of notes) {
    yield `${isFirst ? "" : "\n\n"}[${title}]\n`;
    isFirst = false;
    for (const line of lines) {
      yield "\n- ";
      yield* inlinePieces(line, "lines");
    }
  }
}

function* headingPieces(block: TextBlock, level: number): Pieces {
  yield `${"#".repeat(level)} `;
  yield* mapPieces(inlinePieces(block, "heading"), singleSpaced);
}

function* codePieces(block: TextBlock): Pieces {
  const ticks = plainTextOf(block).match(/`{3,}/g) ?? [];
  const fence = "`".repeat(ticks.reduce((longest, run) => Math.max(longest, run.length + 1), 3));
  yield `${fence}\n`;
  yield* mapPieces(plainPieces(block), withoutControls);
  yield `\n${fence}`;
}

/** An item that later ones may be nested in: where it is on the page, and where its text starts in the Markdown. */
export type OpenItem = { indent: number; margin: string };

/** A bullet or a number that Markdown knows. Other markers, such as "(a)" or a ticked box, stay in the text. */
const itemMarker = /^(?:(\d{1,3}[.)])|[^\s\w☐☑☒])\s+/;

function* itemPieces(block: TextBlock, list: OpenItem[]): Pieces {
  const { indent, size } = block;
  const isClosed = (item?: OpenItem) => item && item.indent > indent - minNestingEms * size;
  while (list.length >= maxItemDepth || isClosed(list.at(-1))) list.pop();
  const [matched = "", marker = "-"] = itemMarker.exec(block.text) ?? [];
  // A number that is struck out or raised keeps its mark by staying in the text.
  const isPlain = plainTextOf(sliceText(block, 0, matched.length)) === matched;
  const lead = `${list.at(-1)?.margin ?? ""}${isPlain ? marker : "-"} `;
  const margin = " ".repeat(lead.length);
  list.push({ indent, margin });
  yield lead;
  const pieces = inlinePieces(isPlain ? sliceText(block, matched.length) : block, "lines");
  yield* mapPieces(pieces, (text) => text.replaceAll("\n", `\n${margin}`));
}
