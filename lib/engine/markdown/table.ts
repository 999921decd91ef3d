import type { TableCell } from "../structure/blocks.js";
import { appendText, type MarkedText } from "../text/marked-text.js";
import type { Pieces } from "../text/pieces.js";
import { inlinePieces } from "./inline.js";

type Grid = (TableCell | undefined)[][];

/** A pipe table has no spans, so a cell is written in each place that it covers, and stacked headers become one row. */
export function* tablePieces(rows: readonly TableCell[][]): Pieces {
  const grid = toGrid(rows);
  const width = grid.reduce((max, row) => Math.max(max, row.length), 0);
  const firstBodyRow = rows.findIndex((row) => !row.every(({ header }) => header));
  // A pipe table must have a header, so that of a table with none is left empty.
  const headerRows = firstBodyRow < 0 ? rows.length : firstBodyRow;
  const header = Array.from({ length: width }, (_, column) => stack(grid.slice(0, headerRows), column));
  yield* rowPieces(header, width, false);
  yield `\n|${" --- |".repeat(width)}`;
  for (const row of grid.slice(headerRows)) {
    yield "\n";
    yield* rowPieces(row, width, true);
  }
}

function toGrid(rows: readonly TableCell[][]): Grid {
  const grid: Grid = rows.map(() => []);
  for (const [top, row] of rows.entries()) {
    let left = 0;
    for (const cell of row) {
      while (grid[top]?.[left]) left++;
      const right = left + (cell.colSpan ?? 1);
      for (const places of grid.slice(top, top + (cell.rowSpan ?? 1))) {
        for (let column = left; column < right; column++) places[column] = cell;
      }
    }
  }
  return grid;
}

function stack(rows: Grid, column: number): MarkedText {
  const stacked: MarkedText = { text: "" };
  for (const cell of new Set(rows.map((row) => row[column]))) {
    if (cell?.text) appendText(stacked, stacked.text && " / ", cell);
  }
  return stacked;
}

function* rowPieces(cells: readonly (MarkedText | undefined)[], width: number, withEmphasis: boolean): Pieces {
  for (let column = 0; column < width; column++) {
    const cell = cells[column];
    yield column === 0 ? "| " : " | ";
    if (cell?.text) yield* inlinePieces(cell, "cell", withEmphasis);
  }
  yield " |";
}
