import { PdfDestroyedError, PdfError, PdfPasswordError } from "../../engine/errors.js";
import type { OcrSettings } from "../../engine/ocr/recognizer.js";
import { findTurns } from "../../engine/ocr/turns.js";
import type { Box, PdfDocument } from "../../engine/types.js";
import type { LoadedPdf } from "../../references/load.js";
import {
  byRelevance,
  type Excerpt,
  type ExcerptPage,
  includes,
  isReadByOcr,
  needsImage,
  omission,
  omittedFor,
  pageNumbers,
  rangesWithout,
  withoutImages,
} from "./excerpt.js";
import { addImages, type ImageLimits, type ImageRequest, pageSharpness, targetsOf, zoom } from "./images.js";
import { addOcrText } from "./ocr-text.js";
import { internalsOf, markdownOf, readText, type TextRequest } from "./reading.js";

/** How a PDF is named to callers and to models. */
export type PdfFile = Omit<LoadedPdf, "bytes"> & {
  byteLength: number;
  /** Kept only for a call that may upload the file. */
  bytes?: Buffer;
};

/** What must be known before a file is uploaded whole. */
export type Inspection = { excerpt: Excerpt; encrypted: boolean; isDynamicForm: boolean };

/** Told that OCR starts on some pages. It returns what to call after each. */
export type OcrProgress = (pageCount: number) => () => void;

/** One PDF and what has been read from it, for the length of a call. Its errors name the file. */
export class DocumentSession {
  readonly pageCount: number;
  /** Only the last is kept, so that a walk through a long document in batches does not pile up its text. */
  #lastText?: { request: string; excerpt: Promise<Excerpt> };
  #inspection?: Promise<Inspection>;
  /** Absent while the PDF is set aside. */
  #document?: Promise<PdfDocument>;
  #reopen?: () => Promise<PdfDocument>;

  constructor(
    readonly file: PdfFile,
    document: PdfDocument,
    /** For a walk through the whole document, such as a search. */
    readonly callOptions: { signal: AbortSignal; ocr: OcrSettings | false },
    private readonly onOcr?: OcrProgress,
  ) {
    this.pageCount = document.pageCount;
    this.#document = Promise.resolve(document);
  }

  /** Frees the engine's copy of a PDF that will probably be uploaded as it is. `reopen` runs if a page is needed after all. */
  async setAside(reopen: () => Promise<PdfDocument>): Promise<void> {
    try {
      await this.inspect();
    } finally {
      this.close();
    }
    this.#document = undefined;
    this.#reopen = reopen;
  }

  close(): void {
    this.#reopen = undefined;
    this.#document?.then((document) => document.destroy()).catch(() => {});
  }

  async use<T>(work: (document: PdfDocument) => Promise<T>): Promise<T> {
    try {
      this.#document ??= this.#reopen?.();
      if (!this.#document) throw new PdfDestroyedError("The call has ended");
      return await work(await this.#document);
    } catch (error) {
      throw error instanceof PdfError ? namingFile(error, this.file.pdf) : error;
    }
  }

  /** No page is read. */
  inspect(): Promise<Inspection> {
    this.#inspection ??= this.use(async (document) => {
      const { signal } = this.callOptions;
      const { notices } = await markdownOf(document, { pages: [], format: "text", signal });
      const excerpt: Excerpt = { pageCount: this.pageCount, pages: [], omitted: [], notices, whole: true };
      const isDynamicForm = notices.some(({ kind }) => kind === "dynamic_form");
      return { excerpt, encrypted: document.encrypted, isDynamicForm };
    });
    return this.#inspection;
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

  /**
   * Renders the pages whose text does not stand for them, upright. Those past the budget get text from OCR. A page that
   * cannot be rendered is reported, not thrown.
   */
  async addImages(text: Excerpt, request: ImageRequest): Promise<Excerpt> {
    const targets = targetsOf(text, request);
    const settings = { ...request, ...pageSharpness(targets.length * (request.documentCount ?? 1)) };
    const draw = (turns?: Map<number, number>) => {
      const turned = targets.map((target) => ({ ...target, quarterTurns: turns?.get(target.page) }));
      return this.use((document) => addImages(document, text, turned, settings, this.callOptions.signal));
    };
    // Few scans lie on their side, and only drawing tells which pages fit and are worth the look.
    const drawn = await draw();
    const turns = await this.#findTurns(drawn.pages.filter(({ image }) => image));
    const shown = turns.size > 0 ? await draw(turns) : drawn;
    if (request.ocr === false) return shown;

    const pastBudget = omittedFor(shown, "pixel_budget");
    const excerpt = await this.#addOcrText(shown, (page) => needsImage(page) && includes(pastBudget, page.page));
    // Whoever asks for images is still owed those that did not fit.
    const settled = request.figures ? [] : pageNumbers(excerpt, isReadByOcr);
    const omitted = excerpt.omitted.flatMap(({ ranges, reason }) =>
      omission(reason === "pixel_budget" ? rangesWithout(ranges, settled) : ranges, reason),
    );
    return { ...excerpt, omitted };
  }

  /** An excerpt that is one image: part of a page, given in fractions of the upright page. */
  async zoom(page: number, fractions: Box, limits: ImageLimits): Promise<Excerpt> {
    const { pages } = await this.readText({ pages: [[page, page]], maxPages: 1, maxTextChars: 1 });
    const quarterTurns = (await this.#findTurns(pages)).get(page);
    return this.use((document) => zoom(document, { page, fractions, quarterTurns }, limits, this.callOptions.signal));
  }

  /** For a model that takes no images. OCR reads what words it can of the scans and pictures. */
  async withoutImages(excerpt: Excerpt): Promise<Excerpt> {
    return withoutImages(await this.#addOcrText(excerpt, (page) => needsImage(page) || page.figure));
  }

  async #findTurns(pages: readonly ExcerptPage[]): Promise<Map<number, number>> {
    const { ocr, signal } = this.callOptions;
    const scans = pages.filter(({ needsImage }) => needsImage === "scan").map(({ page }) => page);
    if (!ocr || scans.length === 0) return new Map();
    return this.use((document) =>
      internalsOf(document).run("render", { signal }, ({ pdf }, call) => findTurns(pdf, scans, ocr, call)),
    );
  }

  async #addOcrText(excerpt: Excerpt, isWanted: (page: ExcerptPage) => unknown): Promise<Excerpt> {
    const { ocr, signal } = this.callOptions;
    const wanted = byRelevance(excerpt).filter((page) => isWanted(page) && !page.cut && !page.ocr);
    if (!ocr || wanted.length === 0) return excerpt;
    const settings = { ...ocr, pictures: true, onProgress: this.onOcr?.(wanted.length) };
    return this.use((document) => addOcrText(document, excerpt, wanted, { ocr: settings, signal }));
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
