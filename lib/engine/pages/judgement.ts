import type { PageMeasures, PageReply } from "../runtime/replies.js";
import { plainText } from "../text/plain-text.js";
import type { ImageNeed, PageFindings } from "../types.js";
import { isGarbled } from "./garbled-text.js";

// Shares of the page's area.
const leastScanShare = 0.5;
const mostStampShare = 0.03;
/** Above a logo or an icon. */
const leastFigureShare = 0.04;

function imageNeed(reply: PageReply, measures: PageMeasures, minTextChars: number): ImageNeed | undefined {
  const isStampedScan =
    measures.imageShare >= leastScanShare &&
    measures.ocrChars < minTextChars &&
    (measures.bodyChars < minTextChars || measures.textShare < mostStampShare);
  if (isStampedScan) return "scan";
  if (isGarbled(reply.text, measures.unmappedChars)) return "garbled";
  const isShort = (text: string) => text.trim().length < minTextChars;
  return measures.drawn && isShort(reply.text) && isShort(plainText(reply)) ? "little_text" : undefined;
}

/** Says where a page's text does not stand for the page. */
export function judgePage(reply: PageReply, measures: PageMeasures, minTextChars: number): PageFindings {
  if (!measures.drawn && !reply.text.trim() && !reply.fields && !reply.xfa) return { blank: true };
  const needsImage = imageNeed(reply, measures, minTextChars);
  if (needsImage) return { needsImage };
  // An OCR layer carries its own scan.
  const pictureShare = measures.ocrChars >= minTextChars ? 0 : measures.imageShare;
  return Math.max(pictureShare, measures.graphicShare) >= leastFigureShare ? { figure: true } : {};
}
