// Cuts a block that is longer than a chunk into parts that are each whole Markdown.

import { type FlatTable, flattenTable, tablePieces } from "../markdown/table.js";
import { blockPieces } from "../markdown/writer.js";
import type { Steps } from "../runtime/pace.js";
import type { BlockBox, LayoutBlock, TableBlock, TextBlock } from "../structure/blocks.js";
import { boxesOfBlock, joined } from "../structure/boxes.js";
import { appendText, type MarkedText, sliceText } from "../text/marked-text.js";
import { joinPieces, type WrittenText } from "../text/pieces.js";

export type BlockPart = WrittenText & { boxes: BlockBox[] };

/** From the best place to cut to the worst. Each matches up to the start of the next part. */
const sentenceEnd = /[.!?…]["”’')\]]*\s+(?=[^\p{Ll}\s])|[。！？](?=.)/gu;
const lineEnd = /\n/g;
const wordEnd = /\s+/g;

export const splitBlock = (block: LayoutBlock, maxChars: number): Steps<BlockPart[]> =>
  block.kind === "table" ? splitTable(block, maxChars) : splitText(block, maxChars);

function* splitText(block: TextBlock, maxChars: number): Steps<BlockPart[]> {
  const parts: BlockPart[] = [];
  const { text } = block;
  const places = block.kind === "code" ? [lineEnd, wordEnd] : [sentenceEnd, lineEnd, wordEnd];
  for (let start = 0, room = maxChars, isBare = false; start < text.length; ) {
    const end = cutAt(text, start, room, places);
    const slice = sliceText(block, start, start + text.slice(start, end).trimEnd().length);
    const kind = block.kind === "item" && start > 0 ? "paragraph" : block.kind;
    const written = yield* joinPieces(blockPieces(isBare ? bare(slice, block.box) : { ...block, ...slice, kind }));
    yield;
    if (written.text.length <= maxChars || (isBare && room === 1)) {
      if (slice.text) parts.push({ ...written, boxes: boxesOfBlock(block) });
      [start, room, isBare] = [end, maxChars, false];
    } else if (!isBare && !/\S\s/.test(slice.text)) {
      isBare = true;
    } else {
      // Escapes and tags made it longer than its text. A word is cut only if it is too long by itself.
      const firstWordChars = /^\s*\S+(?=\s)/.exec(slice.text)?.[0].length ?? 1;
      room = Math.max(
        firstWordChars,
        Math.floor(slice.text.length * Math.max(0.5, maxChars / written.text.length)) - 1,
      );
    }
  }
  return parts;
}

/** Without a link's address or a fence, which can be longer than a whole chunk. */
const bare = ({ text, runs = [] }: MarkedText, box: BlockBox) =>
  paragraphOf({ text, runs: runs.map(([start, end, flags]) => [start, end, flags]) }, box);

function cutAt(text: string, start: number, room: number, places: readonly RegExp[]): number {
  if (start + room >= text.length) return text.length;
  // White space after the last word takes no room, and the character after that shows whether a sentence has ended.
  const part = text.slice(start, start + room + 2);
  for (const place of places) {
    const cuts = Array.from(part.matchAll(place), ({ 0: found, index }) => ({ index, found }));
    const cut = cuts.findLast(({ index, found }) => index + found.trimEnd().length <= room);
    if (cut) return start + cut.index + cut.found.length;
  }
  const isInPair = (text.codePointAt(start + room - 1) ?? 0) > 0xffff;
  return start + room + (isInPair ? (room > 1 ? -1 : 1) : 0);
}

/** Each part repeats the header. */
function* splitTable(block: TableBlock, maxChars: number): Steps<BlockPart[]> {
  const { header, body } = flattenTable(block.rows);
  const write = (rows: FlatTable["body"]) => joinPieces(tablePieces({ header, body: rows }));
  const boxOf = (rows: FlatTable["body"]) =>
    rows
      .flat()
      .flatMap((cell) => (cell ? [cell.box] : []))
      .reduce(joined);
  const headerChars = (yield* write([])).text.length;
  const parts: BlockPart[] = [];
  let rows: FlatTable["body"] = [];
  let chars = headerChars;
  function* endPart(): Steps<void> {
    if (rows.length > 0) parts.push({ ...(yield* write(rows)), boxes: [boxOf(rows)] });
    [rows, chars] = [[], headerChars];
  }
  for (const row of body.filter((cells) => cells.length > 0)) {
    const rowChars = (yield* write([row])).text.length - headerChars;
    if (chars + rowChars > maxChars) yield* endPart();
    if (chars + rowChars <= maxChars) {
      rows.push(row);
      chars += rowChars;
    } else {
      parts.push(...(yield* splitText(asLines(header, row, boxOf([row])), maxChars)));
    }
    yield;
  }
  yield* endPart();
  return parts.length > 0 ? parts : yield* splitText(asLines(header, [], block.box), maxChars);
}

/** A row too wide to share a chunk with its header becomes a line for each cell, after its column's name. */
function asLines(header: readonly MarkedText[], row: readonly (MarkedText | undefined)[], box: BlockBox): TextBlock {
  const lines: MarkedText = { text: "" };
  for (const [column, name] of header.entries()) {
    const cell = row[column];
    if (name.text) appendText(lines, lines.text && "\n", name);
    if (cell?.text) appendText(lines, name.text ? ": " : lines.text && "\n", cell);
  }
  return paragraphOf(lines, box);
}

export const paragraphOf = ({ text, runs }: MarkedText, box: BlockBox): TextBlock => ({
  kind: "paragraph",
  text,
  runs,
  box,
  size: 0,
  lines: 1,
  indent: 0,
});
