// pdf-pincer/ai-sdk: the tools and an extraction in the shapes of Vercel's AI SDK.

import { type FilePart, jsonSchema, type TextPart, type Tool, tool } from "ai";
import { toMessageContent } from "../adapters/index.js";
import type { AnyPdfTool, ReaderToolOptions } from "../tool/index.js";
import { allTools, asOneText } from "./tool-set.js";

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
      const value = content.map((part) =>
        part.type === "text" ? part : ({ type: "image-data", data: part.data, mediaType: part.mimeType } as const),
      );
      return { type: "content", value };
    },
  });
}

/** An extraction as parts of a user message: its text, its images, then what was left out. */
export function toMessageParts(extraction: Parameters<typeof toMessageContent>[0]): (TextPart | FilePart)[] {
  return toMessageContent(extraction).map((part) =>
    part.type === "text" ? part : { type: "file", data: part.source.data, mediaType: part.source.media_type },
  );
}
