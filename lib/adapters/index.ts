import { unreadReason } from "../engine/pages/judgement.js";
import { formatPages, namePages } from "../engine/pages/ranges.js";
import type { ExtractedPage, ExtractReport, ExtractResult, PdfImage } from "../engine/types.js";
import { legend, mark, markedText, markThenQuote } from "../tool/prompt/marks.js";
import { describeOmission } from "../tool/prompt/notes.js";

export type MessageContentBlock =
  { type: "text"; text: string } | { type: "image"; source: { type: "base64"; media_type: "image/png"; data: string } };

type Content = Pick<ExtractResult, "text" | "images"> & Partial<ExtractReport>;

const base64 = ({ bytes }: PdfImage) =>
  Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength).toString("base64");

/** The joined text, with the pages' hidden stretches as places in it. A page that the caller took out is passed over. */
function textOf({ text, pages = [], omitted = [] }: Content): { text: string; hidden: [number, number][] } {
  let end = 0;
  let hasEveryPage = pages.length > 0;
  const hidden = pages.flatMap((page) => {
    const start = text.indexOf(page.text, end);
    hasEveryPage &&= start >= 0;
    if (start < 0) return [];
    end = start + page.text.length;
    return (page.hidden ?? []).map(([from, to]): [number, number] => [start + from, start + to]);
  });
  // The limit on text may fall within a page that is not in `pages`, and whose hidden text could not be marked.
  const endsInPage = hasEveryPage && omitted.some(({ reason }) => reason === "max_text_chars");
  return { text: endsInPage ? text.slice(0, end) : text, hidden };
}

function notesOf({ pages = [], images, omitted = [], notices = [] }: Content): string[] {
  const shown = new Set(images.map(({ page }) => page));
  const isUnseen = (page: ExtractedPage) =>
    !shown.has(page.page) && (unreadReason(page) || page.needsImage === "marks");
  const unseen = formatPages(pages.filter(isUnseen).map(({ page }) => page));
  return [
    ...omitted.map(describeOmission).map(mark),
    ...(unseen ? [mark(`The text lacks what only an image would show: ${namePages(unseen)}.`)] : []),
    ...notices.map((notice) => markThenQuote("About the file:", notice)),
  ];
}

const textBlock = (lines: string[]): MessageContentBlock[] =>
  lines.length > 0 ? [{ type: "text", text: lines.join("\n") }] : [];

/**
 * Anthropic-style content blocks: the text, unless it is empty, then each image, then what was left out, if anything.
 * Text that a reader cannot see is marked.
 */
export function toMessageContent(content: Content): MessageContentBlock[] {
  const body = textOf(content);
  const explanation =
    body.hidden.length > 0 ? [mark(legend), mark("A reader cannot see what is marked as hidden.")] : [];
  const text = body.text ? [...explanation, markedText(body)] : [];
  const images = content.images.map(
    (image): MessageContentBlock => ({
      type: "image",
      source: { type: "base64", media_type: image.mimeType, data: base64(image) },
    }),
  );
  return [...textBlock(text), ...images, ...textBlock(notesOf(content))];
}

/** A `data:` URL for each image. */
export function toDataUrls({ images }: Content): string[] {
  return images.map((image) => `data:${image.mimeType};base64,${base64(image)}`);
}
