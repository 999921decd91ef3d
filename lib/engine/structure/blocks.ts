// What native/worker/layout_reply.cc writes.

/** Points on the page as it is shown, from its bottom left corner. */
export type BlockBox = [left: number, bottom: number, right: number, top: number];

export type TextBlock = {
  kind: "paragraph" | "item" | "code";
  box: BlockBox;
  /** Not escaped, and with the marks of marks.ts. An item starts with its bullet or number. */
  text: string;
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
};

export type TableBlock = { kind: "table"; box: BlockBox; rows: string[][] };

export type Block = TextBlock | TableBlock;

export type PageLayout = {
  /** From 1. */
  page: number;
  /** In reading order. */
  blocks: Block[];
};

export type LaidOutPage = PageLayout & { height: number; label: string };
