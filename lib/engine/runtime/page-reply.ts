// What native/worker/page_reply.cc writes.

import type { BlockBox, BlockReply } from "../structure/blocks.js";
import type { TextReply } from "../text/marked-text.js";
import type { PageShape } from "./document-reply.js";

export type FormField = {
  kind: "text" | "button" | "signature";
  name: string;
  /** The form's own description of the field. */
  tooltip: string;
  /** Printed words beside the field. */
  caption: string;
  values: string[];
  hidden: boolean;
  box: BlockBox;
};

export type Comment = {
  kind: string;
  text: string;
  author: string;
  /** The words on the page that it marks. */
  quote: string;
  hidden: boolean;
  box: BlockBox;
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
  /** Curves and slanted lines, as against rules and the shading of cells. */
  graphicShare: number;
  textShare: number;
  /** Characters clear of the margins, where stamps go. */
  bodyChars: number;
  /** Invisible characters over an image. */
  ocrChars: number;
  unmappedChars: number;
  /** Something is drawn among the text that the text does not carry. */
  unexplainedInk: boolean;
};

/** Where a stretch of the page's text is drawn. */
export type WordBox = [start: number, end: number, box: BlockBox];

export type PageReply = PageShape &
  TextReply & {
    quarterTurns: number;
    nestedTooDeep?: true;
    /** Part of what the page uses is missing, or could not be decoded to its end. */
    damaged?: true;
    fields?: FormField[];
    comments?: Comment[];
    /** On the first page of an XFA form. */
    xfa?: XfaData;
    measures?: PageMeasures;
    figures?: BlockBox[];
    wordBoxes?: WordBox[];
    /** In reading order, if the layout was asked for and the reply had room. */
    blocks?: BlockReply[];
  };
