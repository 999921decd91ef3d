// The document model that callers get with `blocks: true`.

/** Points, from the top left of the page as it is shown. */
export type Box = { x: number; y: number; width: number; height: number };

/** A stretch of text with the same marks throughout. Its text has no notation. */
export type Span = {
  text: string;
  bold?: true;
  italic?: true;
  struck?: true;
  underlined?: true;
  script?: "super" | "sub";
  href?: string;
  hidden?: true;
};

export type Cell = { text: string; spans: Span[]; box: Box; rowSpan: number; colSpan: number; header: boolean };

export type Block = {
  /** A `note` is a footnote, a form value or an annotation. `running` is a header or footer that pages repeat. */
  kind: "heading" | "paragraph" | "item" | "code" | "table" | "figure" | "note" | "running";
  /** As plain text writes it, such as `10⁶`. A table has a line for each row, with tabs between the cells. */
  text: string;
  spans: Span[];
  /** One for each column that the block runs through. */
  boxes: Box[];
  /** Of a heading, from 1. */
  level?: number;
  /** Of a table. As in HTML, a cell is listed once, in the row where it starts. */
  rows?: Cell[][];
};
