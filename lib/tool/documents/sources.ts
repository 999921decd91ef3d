import pLimit from "p-limit";
import type { PageRange } from "../../engine/pages/ranges.js";
import type { PdfDocument } from "../../engine/types.js";
import type { Limits } from "../../models/limits.js";
import type { LoadedPdf } from "../../references/load.js";
import { addImages, type Excerpt, needsRendering, readText } from "./excerpt.js";
import { type OpenOptions, withDocument } from "./open.js";

export type SourceOptions = OpenOptions & { limits: Limits; pages?: PageRange[]; signal: AbortSignal };

export type FileExcerpt = { file: LoadedPdf; excerpt: Excerpt };
export type Inspected = FileExcerpt & { encrypted: boolean };

// An open document is a second copy of its file.
const maxOpenDocuments = 3;

/** The PDFs of one call. Each is inspected, extracted and rendered at most once, however many models are tried. */
export class Sources {
  readonly #open = pLimit(maxOpenDocuments);
  #inspected?: Promise<Inspected[]>;
  readonly #texts = new Map<LoadedPdf, Excerpt>();
  readonly #rendered = new Map<LoadedPdf, Excerpt>();

  constructor(
    readonly files: LoadedPdf[],
    readonly options: SourceOptions,
  ) {}

  use<T>(file: LoadedPdf, work: (document: PdfDocument) => Promise<T>): Promise<T> {
    return this.#open(() => withDocument(file, this.options, work));
  }

  /** What must be known before the files are uploaded whole. No page is read. */
  inspect(): Promise<Inspected[]> {
    const inspectOne = (file: LoadedPdf) =>
      this.use(file, async (document) => {
        const { pageCount, notices = [] } = await document.extract({
          mode: "text",
          pages: [],
          signal: this.options.signal,
        });
        return { file, encrypted: document.encrypted, excerpt: { pageCount, pages: [], omitted: [], notices } };
      });
    this.#inspected ??= Promise.all(this.files.map(inspectOne));
    return this.#inspected;
  }

  /** The selected pages of each PDF, as far as the limits go. */
  read(withImages: boolean): Promise<FileExcerpt[]> {
    return Promise.all(this.files.map(async (file) => ({ file, excerpt: await this.#read(file, withImages) })));
  }

  async #read(file: LoadedPdf, withImages: boolean): Promise<Excerpt> {
    const known = this.#texts.get(file);
    if (known && !(withImages && needsRendering(known))) return known;
    const { limits, pages, signal } = this.options;
    return (
      this.#rendered.get(file) ??
      this.use(file, async (document) => {
        const text = known ?? (await readText(document, { ...limits, pages, signal }));
        this.#texts.set(file, text);
        if (!withImages) return text;
        const rendered = await addImages(document, text, { ...limits, documentCount: this.files.length, signal });
        this.#rendered.set(file, rendered);
        return rendered;
      })
    );
  }
}
