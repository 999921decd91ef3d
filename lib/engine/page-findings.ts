import { isGarbled } from "./garbled-text.js";
import { plainText } from "./page-text.js";
import type { PageReply, Survey } from "./replies.js";
import type { ImageNeed, PageFindings } from "./types.js";

// Shares of the page's area.
const leastScanShare = 0.5;
const mostStampShare = 0.03;
/** Above a logo or an icon. */
const leastFigureShare = 0.04;

function imageNeed(reply: PageReply, survey: Survey, minTextChars: number): ImageNeed | undefined {
  const isStampedScan =
    survey.imageShare >= leastScanShare &&
    survey.ocrChars < minTextChars &&
    (survey.bodyChars < minTextChars || survey.textShare < mostStampShare);
  if (isStampedScan) return "scan";
  if (isGarbled(reply.text, survey.unmappedChars)) return "garbled";
  const isShort = (text: string) => text.trim().length < minTextChars;
  return survey.drawn && isShort(reply.text) && isShort(plainText(reply)) ? "little_text" : undefined;
}

/** Says where a page's text does not stand for the page. */
export function judgePage(reply: PageReply, survey: Survey, minTextChars: number): PageFindings {
  if (!survey.drawn && !reply.text.trim() && !reply.fields && !reply.xfa) return { blank: true };
  const needsImage = imageNeed(reply, survey, minTextChars);
  if (needsImage) return { needsImage };
  // An OCR layer carries its own scan.
  const pictureShare = survey.ocrChars >= minTextChars ? 0 : survey.imageShare;
  return Math.max(pictureShare, survey.graphicShare) >= leastFigureShare ? { figure: true } : {};
}
