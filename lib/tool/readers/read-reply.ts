// Puts what pdf_read has read into a reply.
import { formatPages, type PageRange } from "../../engine/pages/ranges.js";
import type { Part } from "../../providers/types.js";
import type { Excerpt } from "../documents/excerpt.js";
import { reportOf } from "../documents/report.js";
import { mark } from "../prompt/marks.js";
import { partsOf, textPart } from "../prompt/parts.js";
import type { ReaderCall, ReaderReply } from "./define-tool.js";
import type { PdfReadDetails } from "./types.js";

export type ReadRequest = { selected: PageRange[]; images?: boolean; call: ReaderCall };
export type ReadReply = ReaderReply<PdfReadDetails>;

/** A reply is written several times while it is fitted. */
const encoded = new WeakMap<Uint8Array, string>();

function base64(bytes: Uint8Array): string {
  const data = encoded.get(bytes) ?? Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("base64");
  encoded.set(bytes, data);
  return data;
}

const toContent = (part: Part): ReadReply["content"] => {
  if (part.type === "image")
    return [{ type: "image", data: base64(part.bytes), mimeType: part.mimeType ?? "image/png" }];
  return part.type === "text" ? [part] : [];
};

/** `readOn` is for a page that goes on in the next reply. */
export function writeReply(
  excerpt: Excerpt,
  { images, call: { session } }: ReadRequest,
  readOn?: Pick<PdfReadDetails, "nextPages" | "nextOffset">,
): ReadReply {
  const details = { ...reportOf(session.file.pdf, excerpt), ...readOn };
  const advice = [...placesOfImages(excerpt), ...adviceOf(details, images)].map(mark).join("\n");
  const parts = [...partsOf(session.file.name, excerpt), ...(advice ? [textPart(advice)] : [])];
  return { content: parts.flatMap(toContent), excerpt, details };
}

/** Images lose their margins, so a place in one is not the same place on the page. */
function placesOfImages({ pages }: Excerpt): string[] {
  const span = (start: number, size: number) => `${Number(start.toFixed(3))}-${Number((start + size).toFixed(3))}`;
  const places = pages.flatMap(({ page, image }) => {
    if (!image) return [];
    const { x, y, width, height } = image.shown;
    return `page ${page}, x ${span(x, width)}, y ${span(y, height)}`;
  });
  if (places.length === 0) return [];
  return [`To zoom, ask for one page with region. As fractions of the page, the images cover: ${places.join("; ")}.`];
}

function adviceOf({ nextPages, nextOffset, figurePages, ocrPages }: PdfReadDetails, images?: boolean): string[] {
  const more = [nextOffset && `offset: ${nextOffset}`, images !== undefined && `images: ${images}`];
  const readOn = [`pages: "${nextPages}"`, ...more].filter(Boolean).join(" and ");
  const seeFigures = `To see the figures, ask again with pages: "${formatPages(figurePages)}" and images: true.`;
  return [
    ...(images === undefined && figurePages.length > 0 ? [seeFigures] : []),
    ...(images === undefined && ocrPages.length > 0 ? ["To see a page that OCR read, ask for it alone."] : []),
    ...(nextPages ? [`To read on, ask again with ${readOn}.`] : []),
  ];
}
