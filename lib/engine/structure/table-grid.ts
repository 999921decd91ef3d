import type { TableCell } from "./blocks.js";

/** For each row and column, the cell that covers it. */
export type Grid = (TableCell | undefined)[][];

export function toGrid(rows: readonly TableCell[][]): Grid {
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

export function countHeaderRows(rows: readonly TableCell[][]): number {
  const firstBodyRow = rows.findIndex((row) => !row.every(({ header }) => header));
  return firstBodyRow < 0 ? rows.length : firstBodyRow;
}
