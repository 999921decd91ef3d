import type { OutlineEntry } from "../../engine/types.js";
import type { Part } from "../../providers/types.js";
import { type Excerpt, type ExcerptPage, hasText } from "../documents/excerpt.js";
import { escapeUntrusted, legend, mark, markedText, placeOf } from "./marks.js";
import { noteLines, pageCountOf } from "./notes.js";

export const textPart = (text: string): Part => ({ type: "text", text });

/** A document's name and page count, its pages in order with text and images interleaved, then what was left out. */
export function partsOf(name: string, excerpt: Excerpt, position?: { index: number; count: number }): Part[] {
  const title = `PDF${position && position.count > 1 ? ` ${position.index + 1} of ${position.count}` : ""}`;
  const parts: Part[] = [];
  let lines = [...(position?.index ? [] : [mark(legend)]), mark(`${title}: "${name}", ${pageCountOf(excerpt)}`)];
  for (const page of excerpt.pages) {
    lines.push(mark(headingOf(page)));
    if (hasText(page)) lines.push(markedText(page));
    if (!page.image) continue;
    const { bytes, mimeType, width, height } = page.image;
    parts.push(textPart(lines.join("\n")), { type: "image", bytes, mimeType, page: page.page, width, height });
    lines = [];
  }
  lines.push(mark(`End of "${name}"`), ...noteLines(excerpt), ...outlineLines(excerpt.outline));
  return [...parts, textPart(lines.join("\n"))];
}

function outlineLines(outline: readonly OutlineEntry[] = []): string[] {
  const lines = outline.map(
    ({ title, page }) => `- ${escapeUntrusted(title)}${page ? ` ${mark(`Page ${page}`)}` : ""}`,
  );
  return lines.length > 0 ? [mark("Outline of the pages that were left out"), ...lines] : [];
}

function headingOf(page: ExcerptPage): string {
  const remarks = [
    page.blank && "blank",
    page.ocr && "read by OCR",
    page.needsImage === "garbled" && !page.ocr && "its text may be garbled",
    page.image && (page.image.isPart ? "an image of part of it follows" : "its image follows"),
    !page.image && !page.blank && !hasText(page) && "not shown",
  ];
  return [placeOf(page), ...remarks.filter(Boolean)].join(", ");
}
