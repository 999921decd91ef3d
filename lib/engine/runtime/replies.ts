// What workers answer. native/worker/ writes these shapes.

import type { PageLayout } from "../structure/blocks.js";

export type Summary = {
  pageCount: number;
  encrypted: boolean;
  cutShort: boolean;
  portfolio: boolean;
  dynamicXfa: boolean;
  attachmentCount: number;
  /** The names of the first few. */
  attachments: string[];
  metadata: Record<
    "Title" | "Author" | "Subject" | "Keywords" | "Creator" | "Producer" | "CreationDate" | "ModDate",
    string
  >;
};

/** Points, after the page's rotation; 0 if the page is broken. */
export type PageShape = { width: number; height: number; label: string };

export type FormField = {
  kind: "text" | "button" | "signature";
  name: string;
  /** The form's own description of the field. */
  tooltip: string;
  /** Printed words beside the field. */
  caption: string;
  values: string[];
  hidden: boolean;
};

export type Comment = {
  kind: string;
  text: string;
  author: string;
  /** The words on the page that it marks. */
  quote: string;
  hidden: boolean;
};

export type XfaData = {
  /** The UTF-8 of the xfa:data element, a byte to a character. */
  bytes: string;
  cut: boolean;
  dynamic: boolean;
};

/** What a page draws besides text. Shares are of the page's area, from 0 to 1. */
export type PageMeasures = {
  drawn: boolean;
  imageShare: number;
  /** Charts and drawings, as against rules and the shading of cells. */
  graphicShare: number;
  textShare: number;
  /** Characters clear of the margins, where stamps go. */
  bodyChars: number;
  /** Invisible characters over an image. */
  ocrChars: number;
  unmappedChars: number;
};

export type PageReply = PageShape & {
  quarterTurns: number;
  /** With the marks of markers.ts still in it. */
  text: string;
  nestedTooDeep?: true;
  fields?: FormField[];
  comments?: Comment[];
  /** On the first page of an XFA form. */
  xfa?: XfaData;
  measures?: PageMeasures;
  /** If it was asked for, and the reply had room. */
  layout?: PageLayout;
};

export type RenderReply = { width: number; height: number; missingGlyphs?: true; data: Uint8Array };

export type Bookmark = { title: string; level: number; page?: number; label?: string };

export type Replies = {
  open: Summary;
  outline: Bookmark[];
  /** The page asked for and some after it. */
  measure: PageShape[];
  read: PageReply;
  render: RenderReply;
};
