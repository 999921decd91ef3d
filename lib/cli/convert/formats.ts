// Each format's output for one document, as a stream of text.

import type { Box, ChunkOptions, PdfDocument, StreamedPage } from "../../engine/types.js";
import type { PageTally } from "./tally.js";

export type Conversion = {
  path: string;
  document: PdfDocument;
  options: ChunkOptions;
  tally: PageTally;
  /** Draws part of a page, and gives the address to link it by. */
  saveFigure?: (page: number, number: number, region: Box) => Promise<string>;
};

async function* pagesOf({ document, options, tally }: Conversion, format: "text" | "markdown", blocks: boolean) {
  for await (const page of document.stream({ ...options, mode: "text", inspect: true, format, blocks })) {
    tally.addPage(page);
    yield page;
  }
}

async function figureLinks({ saveFigure }: Conversion, { page, blocks = [] }: StreamedPage): Promise<string[]> {
  if (!saveFigure) return [];
  const regions = blocks.flatMap(({ kind, boxes }) => (kind === "figure" ? boxes : []));
  return Promise.all(
    regions.map(
      async (region, index) => `![Figure ${index + 1} on page ${page}](${await saveFigure(page, index + 1, region)})`,
    ),
  );
}

/** A PDF cannot write a comment, since its `<` is escaped. Nor can a notice end one. */
const comment = (text: string) => `<!-- ${text.replace(/--+|[<>]/g, " ")} -->`;

async function* markdown(source: Conversion): AsyncGenerator<string> {
  for await (const page of pagesOf(source, "markdown", source.saveFigure !== undefined)) {
    const marker = comment(`page ${page.page}${source.tally.isUnread(page.page) ? ", not read" : ""}`);
    const parts = [...(page.notices ?? []).map(comment), marker, page.text, ...(await figureLinks(source, page))];
    yield `${page.page > 1 ? "\n" : ""}${parts.filter(Boolean).join("\n\n")}\n`;
  }
}

async function* text(source: Conversion): AsyncGenerator<string> {
  for await (const { page, text } of pagesOf(source, "text", false)) {
    const marker = `[Page ${page}${source.tally.isUnread(page) ? ", not read" : ""}]`;
    yield `${page > 1 ? "\f" : ""}${marker}\n${text.replace(/\r\n?|\f/g, "\n")}\n`;
  }
}

const toJson = (value: object) => JSON.stringify(value, (_, item) => (item instanceof Error ? item.message : item));

async function* json(source: Conversion): AsyncGenerator<string> {
  yield `{"file":${JSON.stringify(source.path)},"pageCount":${source.document.pageCount},"pages":[`;
  for await (const page of pagesOf(source, "markdown", true)) yield `${page.page > 1 ? "," : ""}\n${toJson(page)}`;
  yield "\n]}\n";
}

async function* chunks({ path, document, options, tally }: Conversion): AsyncGenerator<string> {
  for await (const chunk of document.chunks(options)) {
    tally.addChunk(chunk);
    yield `${toJson({ file: path, ...chunk })}\n`;
  }
}

export const formats = {
  markdown: { ending: ".md", write: markdown },
  text: { ending: ".txt", write: text },
  json: { ending: ".json", write: json },
  chunks: { ending: ".jsonl", write: chunks },
};

export type Format = (typeof formats)[keyof typeof formats];
