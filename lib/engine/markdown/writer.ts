import type { Steps } from "../runtime/pace.js";
import type { LayoutBlock, TextBlock } from "../structure/blocks.js";
import { singleSpaced, sliceText } from "../text/marked-text.js";
import { plainPieces, plainTextOf } from "../text/notation.js";
import type { PageNote } from "../text/notes.js";
import { joinPieces, mapPieces, type Pieces, type WrittenText } from "../text/pieces.js";
import { withoutControls } from "./escape.js";
import { inlinePieces } from "./inline.js";
import { tablePieces } from "./table.js";

const maxItemDepth = 6;
/** Items whose indents differ by less are at one depth. */
const minNestingEms = 0.7;

export const writeMarkdown = (blocks: readonly LayoutBlock[], notes: readonly PageNote[] = []): Steps<WrittenText> =>
  joinPieces(pagePieces(blocks, notes));

function* pagePieces(blocks: readonly LayoutBlock[], notes: readonly PageNote[]): Pieces {
  let list: OpenItem[] = [];
  let isFirst = true;
  for (const block of blocks) {
    if (block.kind !== "table" && block.running === "repeat") continue;
    const isItem = block.kind === "item" && !block.level;
    if (!isFirst) yield isItem && list.length > 0 ? "\n" : "\n\n";
    isFirst = false;
    if (!isItem) list = [];
    if (block.kind === "table") yield* tablePieces(block.rows);
    else if (block.level) yield* headingPieces(block, block.level);
    else if (block.kind === "code") yield* codePieces(block);
    else yield* isItem ? itemPieces(block, list) : inlinePieces(block, "lines");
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
type OpenItem = { indent: number; margin: string };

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
