// The blocks that native/worker/layout_reply.cc writes, and what analysis adds to them.

import type { TextReply } from "../text/marked-text.js";

/** Points on the page as it is shown, from its bottom left corner. */
export type BlockBox = [left: number, bottom: number, right: number, top: number];

/** An item's text starts with its bullet or number. */
type TextBlockReply = TextReply & {
  kind: "paragraph" | "item" | "code";
  box: BlockBox;
  /** Its part in each column, if it runs through several. */
  boxes?: BlockBox[];
  size: number;
  lines: number;
  /** From the start of its column. */
  indent: number;
  bold?: true;
  italic?: true;
  /** The heading level that the structure tree gives it. */
  tag?: number;
  /** It runs another way than most of the page. */
  aside?: true;
  footnote?: true;
};

export type TableCell = TextReply & { box: BlockBox; rowSpan?: number; colSpan?: number; header?: true };

export type TableBlock = {
  kind: "table";
  box: BlockBox;
  size: number;
  /** As in HTML, a cell is listed once, in the row where it starts. */
  rows: TableCell[][];
  /** Its header looks like its other rows, and is one only by being first. */
  headerInDoubt?: true;
};

export type BlockReply = TextBlockReply | TableBlock;

export type TextBlock = TextBlockReply & {
  /** Set if it is a heading. */
  level?: number;
  /** Set on a running header or footer. Markdown leaves out the repeats. */
  running?: "first" | "repeat";
  /** A page nearby has the same text in its margin, so it is no heading, although it may be content. */
  recurs?: true;
};

export type LayoutBlock = TextBlock | TableBlock;

export type LaidOutPage = {
  /** From 1. */
  page: number;
  height: number;
  label: string;
  /** In reading order. */
  blocks: LayoutBlock[];
};
