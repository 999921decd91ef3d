// A table that runs on to the next page has its header there too.

import type { BlockBox, LaidOutPage, LayoutBlock, TableBlock, TableCell } from "./blocks.js";
import { countHeaderRows, type Grid, toGrid } from "./table-grid.js";

/** The share of a page's height, at its top and its foot, where text does not interrupt a table. */
const margin = 0.15;
/** The title of a section, which may stand between the page's top and the rows. */
const maxTitleChars = 60;
/** Columns that have moved sideways, as on facing pages, keep their widths within this share. */
const maxWidthChange = 0.15;
/** A longer header is not repeated, since a small file could fill every page with it. */
const maxHeaderChars = 20_000;

/** The rows that are looked at for the places of the columns. */
const sampleRows = 8;

type Extent = { left: number; right: number };

/** The table that a page ends with. */
type OpenTable = { page: number; header: Grid; columns: Extent[]; marginTexts: Set<string> };

/** Takes a document's pages in order. */
export class ContinuedTables {
  #open?: OpenTable;

  /** Gives the page's first table the header of the one that it continues. */
  add(page: LaidOutPage): void {
    const open = this.#open;
    const first = findContinuation(page);
    if (first && open?.page === page.page - 1 && followsDirectly(page, first, open)) repeatHeader(first, open);
    this.#open = findOpenTable(page);
  }
}

/** The page's first table, if it has no header of its own and nothing much comes before it. */
export function findContinuation({ blocks, height }: LaidOutPage): TableBlock | undefined {
  const first = blocks.find(
    (block) =>
      block.kind === "table" || !(isAside(block) || block.box[1] > (1 - margin) * height || isTitle(block.text)),
  );
  return first?.kind === "table" && (first.headerInDoubt || countHeaderRows(first.rows) === 0) ? first : undefined;
}

/** Whether the header that a later page needs may lie further back still. */
export function isAllContinuation(page: LaidOutPage): boolean {
  const first = findContinuation(page);
  return first !== undefined && first === findLastTable(page);
}

/** Enough of a page for its tables' headers and columns, so that many pages can be held. */
export function withFewRows(page: LaidOutPage): LaidOutPage {
  const shorten = (table: TableBlock) => ({
    ...table,
    rows: table.rows.slice(0, countHeaderRows(table.rows) + sampleRows),
  });
  return { ...page, blocks: page.blocks.map((block) => (block.kind === "table" ? shorten(block) : block)) };
}

const isAside = (block: LayoutBlock) => block.kind !== "table" && (block.aside || block.footnote);
const isTitle = (text: string) => text.length <= maxTitleChars && /:$|\bcont(?:inued|['’]?d)\b/i.test(text);
const withoutDigits = (text: string) => text.replace(/[\d\s\p{P}]+/gu, "");

function findLastTable({ blocks, height }: LaidOutPage): TableBlock | undefined {
  const last = blocks.findLast(
    (block) => block.kind === "table" || !(isAside(block) || block.box[3] < margin * height || isTitle(block.text)),
  );
  return last?.kind === "table" ? last : undefined;
}

function findOpenTable(page: LaidOutPage): OpenTable | undefined {
  const table = findLastTable(page);
  const headerRows = table?.rows.slice(0, countHeaderRows(table.rows)) ?? [];
  const chars = headerRows.flat().reduce((sum, { text }) => sum + text.length, 0);
  if (!table || chars === 0 || chars > maxHeaderChars) return undefined;
  const inMargin = page.blocks.filter(({ box }) => box[1] > (1 - margin) * page.height);
  const marginTexts = new Set(inMargin.map((block) => (block.kind === "table" ? "" : withoutDigits(block.text))));
  return { page: page.page, header: toGrid(headerRows), columns: columnsOf(table), marginTexts };
}

/** Text above the table that the last page did not have is the title of a new one. */
function followsDirectly({ blocks }: LaidOutPage, table: TableBlock, { marginTexts }: OpenTable): boolean {
  return blocks.slice(0, blocks.indexOf(table)).every((block) => {
    if (block.kind === "table" || block.running || isAside(block) || isTitle(block.text)) return true;
    const text = withoutDigits(block.text);
    return marginTexts.has(text) || /^(?:page(?:of)?)?$/i.test(text);
  });
}

function columnsOf({ rows }: TableBlock): Extent[] {
  const columns: Extent[] = [];
  for (const row of toGrid(rows.slice(0, countHeaderRows(rows) + sampleRows))) {
    for (const [index, cell] of row.entries()) {
      const [left = 0, , right = 0] = cell?.box ?? [];
      const known = columns[index];
      if (!known || right - left < known.right - known.left) columns[index] = { left, right };
    }
  }
  return columns;
}

const widthOf = ({ left, right }: Extent) => right - left;
const overlapOf = (a: Extent, b: Extent) => Math.min(a.right, b.right) - Math.max(a.left, b.left);

/** For each column, the one of `earlier` that it continues. A column that is empty on this page is missing from it. */
function matchColumns(columns: Extent[], earlier: Extent[]): number[] | undefined {
  const isAsWide = (column: Extent, index: number) =>
    Math.abs(widthOf(column) - widthOf(earlier[index] as Extent)) <= maxWidthChange * widthOf(column);
  if (columns.length === earlier.length && columns.every(isAsWide)) return columns.map((_, index) => index);
  const matches: number[] = [];
  for (const column of columns) {
    // The outer columns end with their text, and the others halfway to the next, which is further if one is missing.
    const covered = (other?: Extent) =>
      other ? overlapOf(column, other) / Math.min(widthOf(column), widthOf(other)) : 0;
    let match = (matches.at(-1) ?? -1) + 1;
    while (match < earlier.length && !(covered(earlier[match]) > 0.5)) match++;
    const isInDoubt =
      columns.length < earlier.length &&
      overlapOf(column, earlier[match + 1] ?? { left: 0, right: 0 }) > widthOf(earlier[match + 1] ?? column) * 0.75;
    if (match >= earlier.length || isInDoubt) return undefined;
    matches.push(match);
  }
  return 2 * columns.length > earlier.length ? matches : undefined;
}

function repeatHeader(table: TableBlock, { header, columns: earlier }: OpenTable): void {
  const columns = columnsOf(table);
  const matches = matchColumns(columns, earlier);
  if (!matches) return;
  const grid = header.map((row) => matches.map((column) => row[column]));
  const own = table.rows.slice(0, countHeaderRows(table.rows)).flat();
  const texts = new Set(grid.flat().map((cell) => cell?.text));
  // The page repeats the header itself.
  if (2 * own.filter(({ text }) => text && texts.has(text)).length >= Math.max(1, own.length)) return;
  for (const cell of own) cell.header = undefined;
  table.rows.unshift(...toRows(grid, columns, table.box[3]));
  table.headerInDoubt = undefined;
}

/** The cells are not on this page, so their boxes have no height. */
function toRows(grid: Grid, columns: Extent[], top: number): TableCell[][] {
  return grid.map((row, index) =>
    row.flatMap((cell, first) => {
      if (!cell || cell === row[first - 1] || cell === grid[index - 1]?.[first]) return [];
      const last = row.lastIndexOf(cell);
      const [start, end] = [columns[first], columns[last]] as [Extent, Extent];
      const box: BlockBox = [Math.min(start.left, end.left), top, Math.max(start.right, end.right), top];
      return { ...cell, box, colSpan: last - first + 1 };
    }),
  );
}
