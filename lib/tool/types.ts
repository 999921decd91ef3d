import type { PdfEngine } from "../engine/types.js";
import type { PdfToolConfig } from "../models/config.js";
import type { KeySource } from "../models/model.js";
import type { JsonSchema, Usage } from "../providers/types.js";
import type { ReferencePolicy } from "../references/reference.js";
import type { DocumentReport } from "./documents/report.js";

export type PdfToolOptions = ReferencePolicy & {
  config?: PdfToolConfig;
  /** The calling agent's `provider/model`. */
  sessionModel?: string;
  /** Keys, base URLs and `${VAR}` references come from here. Default: `process.env`. */
  env?: Readonly<Record<string, string | undefined>>;
  keys?: KeySource;
  /** Default: the engine that `openPdf` shares. */
  engine?: PdfEngine;
};

/** A null or empty value counts as absent. */
export type PdfToolArguments = {
  pdf?: string | readonly string[] | null;
  pdfs?: readonly string[] | string | null;
  prompt?: string | null;
  pages?: string | number | null;
  password?: string | null;
  model?: string | null;
  maxBytesMb?: number | null;
  extract?: boolean | null;
  allPages?: boolean | null;
  images?: boolean | null;
  explore?: boolean | null;
  schema?: JsonSchema | string | null;
};

/** Selected pages of all the PDFs together. */
export type Progress = { pagesDone: number; pagesTotal: number };

export type ExecuteOptions = {
  /** Stops the call, which rejects with `signal.reason`. */
  signal?: AbortSignal;
  /** Receives the answer as it is written. */
  onText?: (text: string) => void;
  /** Called as each batch of an `allPages` call ends, as OCR reads pages, and as the reading tools go through them. */
  onProgress?: (progress: Progress) => void;
};

export type Attempt = { provider: string; model: string; error: string };

export type PdfSource = { pdf: string; rewrittenFrom?: string };

export type { DocumentReport };

export type Citation = { pdf: string; pages: string; text: string };

/** One use of a tool by a model that explores. The calls of one reply share a `round`, which counts from 1. */
export type ExploreStep = {
  round: number;
  tool: string;
  arguments: Record<string, unknown>;
  pdf?: string;
  /** Those that `pdf_read` showed. */
  pages?: string;
  /** What the model was told in place of a result. */
  error?: string;
};

export type AnswerDetails = Partial<PdfSource> & {
  error?: undefined;
  /** The `provider/model` that answered. */
  model: string;
  native: boolean;
  attempts: Attempt[];
  pdfs?: PdfSource[];
  text: string;
  /** Of every reply that the call received. */
  usage: Usage;
  /** The model was stopped before it finished. */
  truncated: boolean;
  documents: DocumentReport[];
  json?: unknown;
  citations?: Citation[];
  /** How many requests an `allPages` call spread the pages over. */
  batches?: number;
  /** With `explore`: what the model that answered did first. */
  steps?: ExploreStep[];
};

export type RefusalDetails =
  { error: "too_many_pdfs"; count: number; max: number } | { error: "unsupported_pdf_reference"; pdf: string };

export type TextContent = { type: "text"; text: string };

export type PdfToolResult = {
  /** The answer, then what was left out or cut off, if anything. */
  content: [TextContent] | [TextContent, TextContent];
  details: AnswerDetails | RefusalDetails;
};

export type PdfTool = {
  name: "pdf";
  label: "PDF";
  description: string;
  parameters: JsonSchema;
  execute(args: PdfToolArguments, options?: ExecuteOptions): Promise<PdfToolResult>;
};

/** Published on the diagnostics channel `pdf-pincer:attempt` as each request to a model ends. */
export type AttemptEvent = {
  provider: string;
  model: string;
  native: boolean;
  /** 0 for the first try. */
  retry: number;
  durationMs: number;
  /** `ok`, `aborted`, or the failure's code. */
  outcome: string;
  status?: number;
  usage?: Usage;
};
