import { PdfError, PdfPasswordError } from "../../engine/errors.js";
import type { Box, PdfDocument } from "../../engine/types.js";
import type { Limits } from "../../models/limits.js";
import type { LoadedPdf } from "../../references/load.js";
import { type Excerpt, withoutImages } from "./excerpt.js";
import { addImages, type ImageLimits, type ImageRequest, pageSharpness, targetsOf, zoom } from "./images.js";
import { extractMarkdown, readText, type TextRequest } from "./reading.js";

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
  /** Only the last is kept, so that a walk through a long document in batches does not pile up its text. */
  #lastText?: { request: string; excerpt: Promise<Excerpt> };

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
      const { pageCount, notices } = await extractMarkdown(document, { pages: [], format: "text", signal });
      const excerpt: Excerpt = { pageCount, pages: [], omitted: [], notices, whole: true };
      const isDynamicForm = notices.some(({ kind }) => kind === "dynamic_form");
      return { excerpt, encrypted: document.encrypted, isDynamicForm };
    });
  }

  /** The first step: the selected pages' text. `addImages` or `withoutImages` completes it. */
  readText({ pages, maxPages, maxTextChars, figureBlocks }: TextRequest): Promise<Excerpt> {
    const options = { pages, maxPages, maxTextChars, figureBlocks };
    const request = JSON.stringify(options);
    if (this.#lastText?.request !== request) {
      const excerpt = this.use((document) => readText(document, options, this.callOptions.signal));
      this.#lastText = { request, excerpt };
    }
    return this.#lastText.excerpt;
  }

  /** Renders the pages whose text does not stand for them. A page that cannot be rendered is reported, not thrown. */
  addImages(excerpt: Excerpt, request: ImageRequest): Promise<Excerpt> {
    const targets = targetsOf(excerpt, request);
    const settings = { ...request, ...pageSharpness(targets.length * (request.documentCount ?? 1)) };
    return this.use((document) => addImages(document, excerpt, targets, settings, this.callOptions.signal));
  }

  /** An excerpt that is one image: part of a page, given in fractions of it, as sharp as a model can take in. */
  zoom(page: number, fractions: Box, limits: ImageLimits): Promise<Excerpt> {
    return this.use((document) => zoom(document, { page, fractions }, limits, this.callOptions.signal));
  }

  /** For a model that takes no images. */
  async withoutImages(excerpt: Excerpt): Promise<Excerpt> {
    return withoutImages(excerpt);
  }
}

/** An agent sees only an error's top message, so that gets the file and the cause. */
export function namingFile(cause: PdfError, file: string, password?: string): PdfError {
  if (cause.file === file) return cause;
  const spaces = password?.trim() === password ? "" : ", which begins or ends with white space,";
  const advice = password ? `The password given${spaces} does not open it.` : "It is locked: give its password.";
  const error =
    cause.code === "password"
      ? new PdfPasswordError(`${file}: ${cause.message}. ${advice}`, { cause })
      : new PdfError(cause.code, cause.describe(file), { cause });
  error.file = file;
  return error;
}
