import type { OutlineEntry, OutlineOptions, SearchOptions, SearchResult, UnsearchedReason } from "./search/types.js";
import type { Block, Box } from "./structure/types.js";

export type * from "./search/types.js";
export type * from "./structure/types.js";

/** Bytes, a path, or a `file:`, `http(s):` or `data:` URL. The engine applies no path or address policy. */
export type PdfInput = Uint8Array | ArrayBuffer | Blob | URL | string;

export type EngineOptions = {
  /** Worker processes, besides a spare one for small calls behind slow files. Default: the available parallelism, within a container's CPU quota. */
  workers?: number;
  /** Gives the engine workers and a queue of its own. By default, engines with the same settings share them. */
  dedicated?: boolean;
  /** Work allowed on any one page. Default 30,000. */
  timeoutMs?: number;
  /** Memory allowed to one worker. Default 1,024. */
  maxMemoryMb?: number;
  /** A worker with nothing to do ends after this long. Default 30,000. */
  idleTimeoutMs?: number;
  /** Asynchronous calls that may wait for a worker; one more is `overloaded`. Default 4,096. */
  maxQueued?: number;
  /** Bytes of PDFs that calls in flight may hold; more is `overloaded`. Default 2,048. */
  maxQueuedMb?: number;
  /** Folders with fonts to draw text whose font is not embedded. Default: the host's. `[]` means none. */
  fontDirs?: string[];
  /** A folder of further tessdata_fast `.traineddata` files, for OCR in other languages. */
  ocrDataDir?: string;
  /** Largest single render. Default 100,000,000. */
  maxRenderPixels?: number;
  /** Accepted for clawpdf's sake, and ignored. */
  wasmBinary?: ArrayBuffer;
  /** Accepted for clawpdf's sake, and ignored. */
  wasmUrl?: string;
  /** Accepted for clawpdf's sake, and ignored. */
  instantiateWasm?: (imports: Record<string, Record<string, never>>, receive: (instance: object) => void) => unknown;
};

export type EngineStats = {
  /** Live worker processes of the pool that this engine uses. */
  workers: number;
  busy: number;
  /** Jobs that wait for a worker. */
  queued: number;
  /** This engine's calls that succeeded. */
  completed: number;
  failed: number;
  /** Workers that crashed, were stopped mid-page, or were recycled for their memory. */
  restarts: number;
  /** True once workers have started, if each had the whole sandbox. */
  sandboxed: boolean;
};

export type CallOptions = {
  /** Stops the call, which rejects with `signal.reason`. */
  signal?: AbortSignal;
  /** Time allowed for the whole call. Default 180,000. */
  deadlineMs?: number;
};

export type OpenPdfOptions = CallOptions & {
  password?: string;
  /** The input's bytes will not change until the call settles, so they may be copied between turns of the event loop. */
  borrow?: boolean;
  /** Default 30,000; 0 turns it off. */
  fetchTimeoutMs?: number;
  /** Largest HTTP body. By default only the engine's input limit applies. */
  fetchMaxBytes?: number;
};

export type PageSelection = {
  /** Page numbers from 1. Order and duplicates are kept, and a page that does not exist is an error. */
  pages?: number[];
  /** Pages as people type them, such as `"1,3,7-9"`: sorted, de-duplicated and clipped to the document. */
  range?: string;
  /** Default 20, except that a `pages` list is whole by default. */
  maxPages?: number;
};

export type ExtractMode = "auto" | "text" | "images" | "both";
export type TextFormat = "text" | "markdown";

export type ImageOptions = {
  /** Default 96. Pages shrink from here, evenly, until they fit `maxPixels`. */
  dpi?: number;
  scale?: number;
  /** No page shrinks below this; pages that do not fit are omitted. Default 80. */
  minDpi?: number;
  /** For all images of the call together. Default 4,000,000. */
  maxPixels?: number;
  /** Longest side. Default 10,000. */
  maxDimension?: number;
  /** Crop blank margins, and spend the pixels saved on sharpness, up to `dpi`. */
  trimMargins?: boolean;
  /** Draw form fields. Default true. */
  forms?: boolean;
  format?: "png";
};

export type OcrOptions = {
  /** Names of models, such as `["deu", "eng"]`. Each page is read in the one that fits it best. Default: all at hand. */
  languages?: string[];
  /** Also read pictures on pages that have text of their own. Default true. */
  pictures?: boolean;
  /** Called after each page that OCR went through. */
  onProgress?: (progress: { page: number; pagesRead: number }) => void;
};

export type PageOcr = {
  /** From 0 to 1: how sure the model was of its characters, on average. Clean print gives over 0.99. */
  confidence: number;
  language: string;
  /** Clockwise quarter turns that make the page upright, if it needs any. */
  quarterTurns?: number;
  /** Lines that were left out because they could not be read, if any. */
  unreadLines?: number;
};

/** `illegible` is handwriting, unclear print, or a script with no model at hand. */
export type OcrUnreadReason = "no_text" | "illegible" | "deadline" | "failed";

export type ExtractOptions = OpenPdfOptions &
  PageSelection & {
    mode?: ExtractMode;
    format?: TextFormat;
    /** Gives each page its `width`, `height` and `blocks`, and its findings too. */
    blocks?: boolean;
    /** Report each page's findings in `mode: "text"` too. `auto` and `both` always do. */
    inspect?: boolean;
    /** Reads scans, garbled pages and pictures of text. Default false. */
    ocr?: boolean | OcrOptions;
    /** Default 200. */
    minTextChars?: number;
    /** Default 200,000. */
    maxTextChars?: number;
    engine?: PdfEngine;
    image?: ImageOptions;
  };

/** `deadlineMs` bounds each wait for more pages, so a slow consumer never runs into it. */
export type StreamOptions = Omit<ExtractOptions, "engine" | "maxTextChars">;

export type PdfImage = {
  page: number;
  width: number;
  height: number;
  bytes: Uint8Array;
  mimeType: "image/png";
};

/** Why a page's text does not stand for the page. */
export type ImageNeed = "little_text" | "scan" | "garbled" | "marks";

/** What inspection found on a page. A key is present only where it applies. */
export type PageFindings = {
  /** Nothing is drawn or written on the page. */
  blank?: true;
  /** `mode: "auto"` renders exactly the pages that have this. */
  needsImage?: ImageNeed;
  /** The page holds a picture or chart that its text does not carry. */
  figure?: true;
  /** Stretches of `text`, as `[start, end)`, that a reader of the page cannot see. */
  hidden?: [start: number, end: number][];
  /** The page uses a CJK font that neither the file nor the host has, so its image shows boxes. */
  missingGlyphs?: true;
};

export type ExtractedPage = PageFindings & {
  page: number;
  /** The printed page number, where it differs from `page`. */
  label?: string;
  text: string;
  /** Part of the page could not be decoded, so its text may be incomplete or wrong. */
  damaged?: true;
  /** Some or all of `text` was read by OCR. */
  ocr?: PageOcr;
  /** Why OCR gave nothing for a page that needed it. */
  ocrUnread?: OcrUnreadReason;
  /** Points, after the page's rotation. These three come with `blocks: true`. */
  width?: number;
  height?: number;
  /** In reading order. */
  blocks?: Block[];
};

export type StreamedPage = ExtractedPage & {
  image?: PdfImage;
  /** Why this page failed. The stream goes on with the next one. */
  error?: Error;
  /** On the first page only: sentences about the file as a whole, as in an extraction. */
  notices?: string[];
};

export type ChunkOptions = Omit<StreamOptions, "mode" | "format" | "blocks" | "inspect" | "minTextChars" | "image"> & {
  /** No chunk's text is longer. Default 2,000, and at least 32. */
  maxChars?: number;
};

export type Chunk = {
  /** Markdown. Empty only in a chunk that reports an `error`. */
  text: string;
  /** The headings that it stands under or starts with, outermost first. */
  headings: string[];
  pages: number[];
  boxes: (Box & { page: number })[];
  /** Stretches of `text`, as `[start, end)`, that a reader of the page cannot see. */
  hidden?: [start: number, end: number][];
  /** Some of its pages were read by OCR. */
  ocr?: true;
  /** Set, with `error`, on a chunk that only reports a page that could not be read. */
  unread?: Exclude<UnsearchedReason, "blank">;
  error?: Error;
  /** On the first chunk only: sentences about the file as a whole, as in an extraction. */
  notices?: string[];
};

export type OmissionReason =
  "max_pages" | "max_text_chars" | "pixel_budget" | "model_lacks_vision" | "context_window" | "page_error";

/** Pages, such as `"21-120"`, whose text or image is missing from a result in whole or in part. */
export type Omission = { pages: string; reason: OmissionReason };

/** clawpdf's result. */
export type ExtractResult = {
  text: string;
  images: PdfImage[];
  pagesProcessed: number[];
  truncated: { text: boolean; images: boolean };
} & Partial<ExtractReport>;

export type ExtractReport = {
  pageCount: number;
  /** Whole pages only, unless the first page alone passes `maxTextChars`. */
  pages: ExtractedPage[];
  omitted: Omission[];
  /** Sentences about the file as a whole: it is cut short, or has attachments. Absent when there are none. */
  notices?: string[];
};

export type Extraction = ExtractResult & ExtractReport;

export type PdfMetadata = {
  title?: string;
  author?: string;
  subject?: string;
  keywords?: string;
  creator?: string;
  producer?: string;
  creationDate?: Date;
  modificationDate?: Date;
};

export type Rotation = 0 | 90 | 180 | 270;

type SizeKey = "dpi" | "scale" | "width" | "height";
type OneSize = { [Key in SizeKey]: { [K in Key]?: number } & { [K in Exclude<SizeKey, Key>]?: never } }[SizeKey];

export type RenderOptions = OneSize & {
  background?: "white" | "transparent";
  /** Draw form fields. Default false. */
  forms?: boolean;
  /** Added to the page's own rotation. */
  rotate?: Rotation;
  /** Draws only this part of the page. A `width` or `height` is then that of the part. */
  region?: Box;
};

export type RenderedPage = { width: number; height: number; rgba: Uint8Array };

/** All but `png()` block the calling thread until a worker replies. */
export interface PdfPage extends Disposable {
  /** From 1. */
  readonly index: number;
  /** Points, after the page's rotation. */
  readonly width: number;
  readonly height: number;
  readonly rotation: Rotation;
  text(): string;
  render(options?: RenderOptions): RenderedPage;
  png(options?: RenderOptions & { compress?: boolean }): Promise<Uint8Array>;
  /** An uncompressed PNG. */
  pngSync(options?: RenderOptions): Uint8Array;
}

export type TextOptions = PageSelection & { maxChars?: number };

export interface PdfDocument extends Disposable, AsyncDisposable {
  readonly pageCount: number;
  readonly metadata: PdfMetadata;
  /** True even if it opened without a password. */
  readonly encrypted: boolean;
  /** Sentences about the file as a whole: it is cut short, was repaired, or has attachments. */
  readonly notices: string[];
  page(pageNumber: number): PdfPage;
  pages(range?: { from?: number; to?: number }): IterableIterator<PdfPage>;
  /** Blocks the calling thread. */
  text(options?: TextOptions): string;
  extract(options?: ExtractOptions): Promise<Extraction>;
  stream(options?: StreamOptions): AsyncGenerator<StreamedPage, void, undefined>;
  chunks(options?: ChunkOptions): AsyncGenerator<Chunk, void, undefined>;
  /** The bookmarks in order, or the headings found in the text if there are none. */
  outline(options?: OutlineOptions): Promise<OutlineEntry[]>;
  /** Finds a word or phrase within a page, whatever its case, accents, ligatures and line breaks. */
  search(query: string, options?: SearchOptions): Promise<SearchResult>;
  destroy(): void;
}

export interface PdfEngine extends AsyncDisposable {
  readonly pdfiumRelease: string;
  readonly wasmSha256: string;
  open(input: PdfInput, options?: OpenPdfOptions): Promise<PdfDocument>;
  extract(input: PdfInput, options?: ExtractOptions): Promise<Extraction>;
  /** Pages in order, in bounded memory, with no default page cap. Each image has a pixel budget of its own. */
  stream(input: PdfInput, options?: StreamOptions): AsyncGenerator<StreamedPage, void, undefined>;
  /** The whole document as pieces for a search index, in order and in bounded memory. */
  chunks(input: PdfInput, options?: ChunkOptions): AsyncGenerator<Chunk, void, undefined>;
  stats(): EngineStats;
  destroy(): Promise<void>;
}
