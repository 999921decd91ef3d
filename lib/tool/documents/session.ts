import { PdfError } from "../../engine/errors.js";
import { wordNotice } from "../../engine/notices.js";
import type { PdfDocument } from "../../engine/types.js";
import type { Limits } from "../../models/limits.js";
import type { LoadedPdf } from "../../references/load.js";
import { type Excerpt, withoutImages } from "./excerpt.js";
import { namingFile } from "./open.js";
import { addImages, type ImageRequest, readText, type TextRequest } from "./reading.js";

/** How a PDF is named to callers and to models. */
export type PdfFile = Omit<LoadedPdf, "bytes"> & {
  byteLength: number;
  /** Kept only for a call that may upload the file. */
  bytes?: Buffer;
};

/** What must be known before a file is uploaded whole. */
export type Inspection = { excerpt: Excerpt; encrypted: boolean; isDynamicForm: boolean };

/** One open PDF and what has been read from it, for the length of a call. Its errors name the file. */
export class DocumentSession {
  readonly pageCount: number;
  readonly #texts = new Map<string, Promise<Excerpt>>();

  constructor(
    readonly file: PdfFile,
    readonly document: PdfDocument,
    /** For every engine call on the document. */
    readonly callOptions: { signal: AbortSignal; ocr: Limits["ocr"] },
  ) {
    this.pageCount = document.pageCount;
  }

  async use<T>(work: (document: PdfDocument) => Promise<T>): Promise<T> {
    try {
      return await work(this.document);
    } catch (error) {
      throw error instanceof PdfError ? namingFile(error, this.file.pdf) : error;
    }
  }

  /** No page is read. */
  inspect(): Promise<Inspection> {
    return this.use(async (document) => {
      const { signal } = this.callOptions;
      const { pageCount, notices = [] } = await document.extract({ mode: "text", pages: [], signal });
      const excerpt: Excerpt = { pageCount, pages: [], omitted: [], notices, whole: true };
      return {
        excerpt,
        encrypted: document.encrypted,
        isDynamicForm: notices.includes(wordNotice({ kind: "dynamic_form" })),
      };
    });
  }

  /** The first step: the selected pages' text. `addImages` or `withoutImages` completes it. */
  readText({ pages, maxPages, maxTextChars }: TextRequest): Promise<Excerpt> {
    const request = { pages, maxPages, maxTextChars };
    const key = JSON.stringify(request);
    const text =
      this.#texts.get(key) ?? this.use((document) => readText(document, { ...request, ...this.callOptions }));
    // Only the last is kept, so that a walk through a long document in batches does not pile up its text.
    this.#texts.clear();
    this.#texts.set(key, text);
    return text;
  }

  /** Renders the pages whose text does not stand for them. A page that cannot be rendered is reported, not thrown. */
  addImages(excerpt: Excerpt, request: ImageRequest): Promise<Excerpt> {
    return this.use((document) => addImages(document, excerpt, { ...request, ...this.callOptions }));
  }

  /** For a model that takes no images. */
  async withoutImages(excerpt: Excerpt): Promise<Excerpt> {
    return withoutImages(excerpt);
  }
}
