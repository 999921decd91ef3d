import type { ExtractResult, PdfImage } from "../engine/types.js";

export type MessageContentBlock =
  { type: "text"; text: string } | { type: "image"; source: { type: "base64"; media_type: "image/png"; data: string } };

type Content = Pick<ExtractResult, "text" | "images">;

const base64 = ({ bytes }: PdfImage) =>
  Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength).toString("base64");

/** Anthropic-style content blocks: the text, unless it is empty, then each image. */
export function toMessageContent({ text, images }: Content): MessageContentBlock[] {
  const imageBlocks = images.map(
    (image): MessageContentBlock => ({
      type: "image",
      source: { type: "base64", media_type: image.mimeType, data: base64(image) },
    }),
  );
  return text ? [{ type: "text", text }, ...imageBlocks] : imageBlocks;
}

/** A `data:` URL for each image. */
export function toDataUrls({ images }: Content): string[] {
  return images.map((image) => `data:${image.mimeType};base64,${base64(image)}`);
}
