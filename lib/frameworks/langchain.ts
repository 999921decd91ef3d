// pdf-pincer/langchain: a document loader and the tools in the shapes of LangChain.

import { BaseDocumentLoader } from "@langchain/core/document_loaders/base";
import { Document } from "@langchain/core/documents";
import { type StructuredToolInterface, tool } from "@langchain/core/tools";
import { defaultEngine } from "../engine/default-engine.js";
import { showPath } from "../engine/input/show-url.js";
import type { Chunk, ChunkOptions, PdfEngine, PdfInput } from "../engine/types.js";
import type { ReaderToolOptions } from "../tool/index.js";
import { allTools, asOneText } from "./tool-set.js";

export type PdfLoaderOptions = ChunkOptions & {
  /** Default: the engine that `extractPdf` shares. */
  engine?: PdfEngine;
};

/** `source` is the path or URL, if the input is one. `error` marks a document that only reports an unread page. */
export type PdfChunkMetadata = Omit<Chunk, "text" | "error"> & { source?: string; error?: string };

/** Loads a PDF as one document for each chunk, so no text splitter is needed. OCR is on unless it is turned off. */
export class PdfLoader extends BaseDocumentLoader {
  constructor(
    private readonly input: PdfInput,
    private readonly options: PdfLoaderOptions = {},
  ) {
    super();
  }

  async load(): Promise<Document<PdfChunkMetadata>[]> {
    const documents = [];
    for await (const document of this.lazyLoad()) documents.push(document);
    return documents;
  }

  async *lazyLoad(): AsyncGenerator<Document<PdfChunkMetadata>, void, undefined> {
    const { input } = this;
    const { engine = defaultEngine(), ...options } = this.options;
    const source = typeof input === "string" || input instanceof URL ? { source: showPath(String(input)) } : {};
    for await (const { text, error, ...chunk } of engine.chunks(input, { ocr: true, ...options })) {
      // Embedding models refuse an empty text.
      const pageContent = error ? `[${error.message}]` : text;
      yield new Document({ pageContent, metadata: { ...source, ...chunk, ...(error && { error: error.message }) } });
    }
  }
}

/** For an agent or `bindTools`. The `artifact` of each tool message is the tool's `details`. */
export function pdfTools(options: ReaderToolOptions = {}): StructuredToolInterface[] {
  return allTools(options).map(({ name, description, parameters, execute }) =>
    tool(
      async (args: unknown, { signal }) => {
        const { content, details } = await execute(args, { signal });
        const blocks = content.map((part) =>
          part.type === "text"
            ? part
            : { type: "image_url", image_url: { url: `data:${part.mimeType};base64,${part.data}` } },
        );
        return [asOneText(content) ?? blocks, details];
      },
      { name, description, schema: parameters, responseFormat: "content_and_artifact" },
    ),
  );
}
