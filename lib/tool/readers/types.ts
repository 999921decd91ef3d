import type { Box, OutlineEntry, SearchResult } from "../../engine/types.js";
import type { JsonSchema } from "../../providers/types.js";
import type {
  DocumentReport,
  ExecuteOptions,
  PdfSource,
  PdfToolArguments,
  PdfToolOptions,
  RefusalDetails,
  TextContent,
} from "../types.js";

/** The options of `createPdfTool` serve as they are. Those about models are ignored. */
export type ReaderToolOptions = PdfToolOptions & {
  /** Characters of text in one reply, marks included. Default: the config's `pdfMaxTextChars`, else 30,000. */
  maxReplyChars?: number;
  /** Bytes of one reply's content as JSON, images included. Default 1,000,000. */
  maxReplyBytes?: number;
};

/** `data` is base64. */
export type ImageContent = { type: "image"; data: string; mimeType: "image/png" | "image/jpeg" };

export type ReaderResult<Details> = {
  content: (TextContent | ImageContent)[];
  details: (PdfSource & Details & { error?: undefined }) | RefusalDetails;
};

type Tool<Arguments, Result> = {
  name: string;
  label: string;
  description: string;
  parameters: JsonSchema;
  execute(args: Arguments, options?: ExecuteOptions): Promise<Result>;
};

export type ReaderTool<Arguments, Details> = Tool<Arguments, ReaderResult<Details>>;

/** What all four tools have in common, for code that stands between them and a model. */
export type AnyPdfTool = Tool<unknown, { content: (TextContent | ImageContent)[]; details: { error?: string } }>;

type Source = { pdf: string } & Pick<PdfToolArguments, "password" | "maxBytesMb">;

export type PdfReadArguments = Source &
  Pick<PdfToolArguments, "pages"> & {
    images?: boolean | null;
    /** Fractions of the page. */
    region?: Box | null;
    offset?: number | null;
  };
export type PdfReadDetails = DocumentReport & {
  /** The `offset` that goes with `nextPages`, when a page is longer than one reply. */
  nextOffset?: number;
};

export type PdfSearchArguments = Source & {
  query: string;
  rank?: boolean | null;
  limit?: number | null;
  cursor?: string | null;
};
export type PdfSearchDetails = SearchResult & {
  pageCount: number;
  /** The hits are pages, best first: `rank` was set, or the query had no exact hit. */
  ranked?: true;
};

export type PdfOutlineArguments = Source & { maxLevel?: number | null; cursor?: string | null };
export type PdfOutlineDetails = { pageCount: number; entries: OutlineEntry[]; nextCursor?: string };
