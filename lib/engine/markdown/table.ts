import type { TableCell } from "../structure/blocks.js";
import { countHeaderRows, type Grid, toGrid } from "../structure/table-grid.js";
import { appendText, type MarkedText } from "../text/marked-text.js";
import { maxPieceChars, type Pieces } from "../text/pieces.js";
import { isPlainInCell } from "./escape.js";
import { inlinePieces } from "./inline.js";

/** A longer text is written only where its cell starts, since a small file could fill memory with the copies. */
const maxRepeatedChars = 1000;

/** A table with one header row and no spans. */
export type FlatTable = { header: MarkedText[]; body: Grid };

/** A pipe table has no spans, so a cell stands in each place that it covers, and stacked headers become one row. */
export function flattenTable(rows: readonly TableCell[][]): FlatTable {
  const grid = withoutLongRepeats(toGrid(rows));
  const width = grid.reduce((max, row) => Math.max(max, row.length), 0);
  // A pipe table must have a header, so that of a table with none is left empty.
  const headerRows = countHeaderRows(rows);
  const header = Array.from({ length: width }, (_, column) => stack(grid.slice(0, headerRows), column));
  return { header, body: grid.slice(headerRows) };
}

export function* tablePieces({ header, body }: FlatTable): Pieces {
  yield* rowPieces(header, header.length, false);
  yield `\n|${" --- |".repeat(header.length)}`;
  for (const row of body) {
    yield "\n";
    yield* rowPieces(row, header.length, true);
  }
}

function withoutLongRepeats(grid: Grid): Grid {
  const seen = new Set<TableCell>();
  const isRepeat = (cell: TableCell) => seen.has(cell) || !seen.add(cell);
  return grid.map((row) =>
    row.map((cell) => (cell && cell.text.length > maxRepeatedChars && isRepeat(cell) ? undefined : cell)),
  );
}

function stack(rows: Grid, column: number): MarkedText {
  const stacked: MarkedText = { text: "" };
  for (const cell of new Set(rows.map((row) => row[column]))) {
    if (cell?.text) appendText(stacked, stacked.text && " / ", cell);
  }
  return stacked;
}

/** Most cells are a plain number or a few words, and a stretch of those is one piece. */
function* rowPieces(cells: readonly (MarkedText | undefined)[], width: number, withEmphasis: boolean): Pieces {
  let plain = "";
  for (let column = 0; column < width; column++) {
    const cell = cells[column];
    plain += column === 0 ? "| " : " | ";
    if (!cell?.text) continue;
    if (!cell.runs?.length && plain.length + cell.text.length <= maxPieceChars && isPlainInCell(cell.text)) {
      plain += cell.text;
      continue;
    }
    yield plain;
    plain = "";
    yield* inlinePieces(cell, "cell", withEmphasis);
  }
  yield `${plain} |`;
}
