// What pdf_read, pdf_search and pdf_outline share: they open one PDF under the policy, and need no model.
import { z } from "zod";
import { positiveCount } from "../../engine/numbers.js";
import type { OutlineOptions, PdfDocument } from "../../engine/types.js";
import { parseConfig } from "../../models/config.js";
import { maxBytesOf } from "../../models/limits.js";
import { PdfReferenceError } from "../../references/errors.js";
import { parseReference } from "../../references/reference.js";
import { parametersOf, parseWith, pdfArguments } from "../arguments.js";
import { checkedLimits } from "../checked-limits.js";
import type { Excerpt } from "../documents/excerpt.js";
import type { DocumentSession } from "../documents/session.js";
import { withSessions } from "../documents/with-sessions.js";
import { withScope } from "../scope.js";
import type { ExecuteOptions, PdfSource, TextContent } from "../types.js";
import { defaultMaxReplyBytes, defaultMaxReplyChars, type ReplyLimits } from "./reply-room.js";
import type { AnyPdfTool, ImageContent, ReaderTool, ReaderToolOptions } from "./types.js";

const { pdf, password, maxBytesMb } = pdfArguments.shape;
const noPdf = "required: provide a path or URL to a PDF document";
const sourceShape = {
  pdf: z
    .string(noPdf)
    .trim()
    .min(1, noPdf)
    .describe(pdf.out.unwrap().description ?? ""),
  password,
  maxBytesMb,
};

export type ReaderCall = Pick<ExecuteOptions, "onProgress"> & {
  session: DocumentSession;
  document: PdfDocument;
  limits: ReplyLimits;
};

export type ReaderReply<Details> = {
  content: (TextContent | ImageContent)[];
  /** What the content holds, from a reader that gives pages. */
  excerpt?: Excerpt;
  details: Details;
};

/** A reading tool, apart from how its PDF is found and opened. */
export type Reader<Shape extends z.ZodRawShape = z.ZodRawShape, Details = object> = Pick<
  AnyPdfTool,
  "name" | "label" | "description"
> & {
  /** The arguments besides those that say which PDF. */
  shape: Shape;
  reply(args: z.output<z.ZodObject<Shape>>, call: ReaderCall): Promise<ReaderReply<Details>>;
};

export function createReaderTool<Shape extends z.ZodRawShape, Details>(
  reader: Reader<Shape, Details>,
  options: ReaderToolOptions,
): ReaderTool<unknown, Details> {
  const { shape, reply: _, ...names } = reader;
  const limits = replyLimits(options);
  const schema = z.object({ pdf: sourceShape.pdf, ...shape, password, maxBytesMb }, "must be an object");
  return {
    ...names,
    parameters: parametersOf(schema),
    execute: (input, callOptions = {}) =>
      withScope(callOptions.signal, async ({ signal, guard }) => {
        const args = parseWith(schema, input) as z.output<z.ZodObject<Shape>> &
          z.output<z.ZodObject<typeof sourceShape>>;
        try {
          const maxBytes = maxBytesOf(limits, args.maxBytesMb);
          const onProgress = guard(callOptions.onProgress);
          const opening = {
            policy: options,
            engine: options.engine,
            limits,
            maxBytes,
            password: args.password,
            signal,
            onProgress,
          };
          const { content, details } = await withSessions([parseReference(args.pdf, options)], opening, ([session]) =>
            runReader(reader, args, session as DocumentSession, limits, onProgress),
          );
          return { content, details };
        } catch (error) {
          if (!(error instanceof PdfReferenceError && error.code === "unsupported_pdf_reference")) throw error;
          return { content: [textOf(error.message)], details: { error: error.code, pdf: error.file } };
        }
      }),
  };
}

/** One reply from an open PDF. `args` have been parsed with the reader's shape. */
export async function runReader<Shape extends z.ZodRawShape, Details>(
  reader: Reader<Shape, Details>,
  args: z.output<z.ZodObject<Shape>>,
  session: DocumentSession,
  limits: ReplyLimits,
  onProgress?: ExecuteOptions["onProgress"],
): Promise<ReaderReply<PdfSource & Details>> {
  const { file } = session;
  const { details, ...reply } = await session.use((document) =>
    reader.reply(args, { session, document, limits, onProgress }),
  );
  return {
    ...reply,
    details: { pdf: file.pdf, ...(file.rewrittenFrom && { rewrittenFrom: file.rewrittenFrom }), ...details },
  };
}

function replyLimits(options: ReaderToolOptions): ReplyLimits {
  const { config, env = process.env, engine, maxReplyChars, maxReplyBytes } = options;
  // The models' settings are no concern here, nor any mistake in them.
  const parsed = parseConfig({ ...config, models: undefined }, env);
  const room = maxReplyChars ?? parsed.defaults.pdfMaxTextChars ?? defaultMaxReplyChars;
  return {
    ...checkedLimits(parsed, engine),
    maxTextChars: positiveCount("maxReplyChars", room),
    maxReplyBytes: positiveCount("maxReplyBytes", maxReplyBytes ?? defaultMaxReplyBytes),
  };
}

/** What a walk through the whole document takes. */
export const walkOptions = ({ session, onProgress }: ReaderCall): OutlineOptions => ({
  ...session.callOptions,
  onProgress: (pagesDone) => onProgress?.({ pagesDone, pagesTotal: session.pageCount }),
});

export const textOf = (...lines: string[]): TextContent => ({ type: "text", text: lines.join("\n") });
