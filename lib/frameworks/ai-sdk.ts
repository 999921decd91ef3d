// pdf-pincer/ai-sdk: the tools and an extraction in the shapes of Vercel's AI SDK.

import { type FilePart, jsonSchema, type TextPart, type Tool, tool } from "ai";
import { toMessageContent } from "../adapters/index.js";
import { requireFromPackage } from "../package-root.js";
import type { AnyPdfTool, ImageContent, ReaderToolOptions } from "../tool/index.js";
import { allTools, asOneText } from "./tool-set.js";

const isVersion6 = requireFromPackage<{ version: string }>("ai/package.json").version.startsWith("6.");

/** Version 7 warns of version 6's form, and version 6, whose types these are, does not know the new one. */
function imageOf({ data, mimeType: mediaType }: ImageContent) {
  const older = { type: "image-data", data, mediaType } as const;
  return isVersion6 ? older : ({ type: "file", data: { type: "data", data }, mediaType } as unknown as typeof older);
}

/** For the `tools` of `generateText` and `streamText`. Each result is the tool's own `{ content, details }`. */
export function pdfTools(options: ReaderToolOptions = {}): Record<string, Tool> {
  return Object.fromEntries(allTools(options).map((one) => [one.name, toTool(one)]));
}

function toTool({ description, parameters, execute }: AnyPdfTool): Tool {
  return tool<unknown, Awaited<ReturnType<typeof execute>>>({
    description,
    // The tools check their own arguments, and their optional ones do not suit OpenAI's strict mode.
    inputSchema: jsonSchema<unknown>(parameters),
    strict: false,
    execute: (args, { abortSignal }) => execute(args, { signal: abortSignal }),
    toModelOutput({ output: { content, details } }) {
      const text = asOneText(content);
      if (text !== undefined) return { type: details.error ? "error-text" : "text", value: text };
      return { type: "content", value: content.map((part) => (part.type === "text" ? part : imageOf(part))) };
    },
  });
}

/** An extraction as parts of a user message: its text, its images, then what was left out. */
export function toMessageParts(extraction: Parameters<typeof toMessageContent>[0]): (TextPart | FilePart)[] {
  return toMessageContent(extraction).map((part) =>
    part.type === "text" ? part : { type: "file", data: part.source.data, mediaType: part.source.media_type },
  );
}
