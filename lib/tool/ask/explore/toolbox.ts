// The three reading tools, as a model that explores has them: on this call's PDFs alone, and within its limits.
import { z } from "zod";
import { formatPages } from "../../../engine/pages/ranges.js";
import type { Part, ToolCall, ToolDefinition, ToolResult } from "../../../providers/types.js";
import { shortened } from "../../../shortened.js";
import { digits, field, fromJson, parametersOf, parseWith } from "../../arguments.js";
import { isPageFailure, pageNumbers } from "../../documents/excerpt.js";
import type { DocumentSession } from "../../documents/session.js";
import { PdfToolError } from "../../errors.js";
import { mark } from "../../prompt/marks.js";
import { textPart } from "../../prompt/parts.js";
import { type Reader, type ReaderReply, runReader } from "../../readers/define-tool.js";
import { outlineReader } from "../../readers/pdf-outline.js";
import { pageReader } from "../../readers/pdf-read.js";
import { searchReader } from "../../readers/pdf-search.js";
import { defaultMaxReplyChars } from "../../readers/reply-room.js";
import type { ExploreStep } from "../../types.js";
import type { Room } from "../context/budget.js";
import { pixelsPerToken, sizeOfImage, sizeOfParts, sizeOfText } from "../context/size.js";
import { maxImageBytes, type SessionExcerpt, type Sources } from "../sources.js";

/** The pages that `pdf_read` showed. A zoom shows part of a page, and so does a text from an `offset`. */
export type ToolReading = SessionExcerpt & { isZoom?: boolean; offset?: number };

export type ToolOutcome = ToolResult & {
  step: Omit<ExploreStep, "round">;
  reading?: ToolReading;
};

/** What a call may still use. */
type Allowance = { tokens: number; pages: number; pixels: number; vision: boolean };

/** The tools together may add this many times the pages and pixels of one request about one PDF. */
const requestsWorth = 3;
const maxCallsPerRound = 8;
/** A reply with less room than this would hold little but our own remarks. */
export const minReplyTokens = 300;
const maxEchoChars = 300;
const typicalChar = sizeOfText("e");

const pdf = field(
  z.string("must be a string").trim().describe("With several PDFs: which, by its number or name."),
  digits,
);

const tools = ([pageReader, searchReader, outlineReader] as Reader[]).map((reader) => ({
  reader,
  schema: z.object({ pdf, ...reader.shape }, "must be a JSON object"),
}));

export const toolDefinitions = (): ToolDefinition[] =>
  tools.map(({ reader: { name, description }, schema }) => ({ name, description, parameters: parametersOf(schema) }));

const refusal = (message: string) => new PdfToolError("invalid_argument", message);

/** Runs one round's calls in order. `earlier` are the outcomes of the rounds before. */
export async function runCalls(
  sources: Sources,
  calls: ToolCall[],
  { earlier, room, vision }: { earlier: ToolOutcome[]; room: Room; vision: boolean },
): Promise<ToolOutcome[]> {
  const { maxPages, maxPixels } = sources.limits;
  const outcomes: ToolOutcome[] = [];
  for (const [index, call] of calls.entries()) {
    const shown = [...earlier, ...outcomes].flatMap(({ reading }) => reading?.excerpt.pages ?? []);
    const free = room.tokens - room.costOf(sizeOfParts(outcomes.flatMap(({ parts }) => parts)));
    const allowance = {
      tokens: free / Math.max(1, Math.min(calls.length, maxCallsPerRound) - index),
      pages: requestsWorth * maxPages - shown.length,
      pixels: shown.reduce(
        (left, { image }) => left - (image ? image.width * image.height : 0),
        requestsWorth * maxPixels,
      ),
      vision,
    };
    const step: ToolOutcome["step"] = { tool: shortened(String(call.name), maxEchoChars), arguments: {} };
    try {
      if (index >= maxCallsPerRound) throw refusal(`At most ${maxCallsPerRound} calls are run in one round.`);
      outcomes.push({ call, step, isError: false, ...(await runCall(sources, call, step, allowance, room)) });
    } catch (error) {
      if (!(error instanceof PdfToolError || isPageFailure(error))) throw error;
      // The model learns a file's name, and not its folder or URL.
      const named = sources.sessions.reduce(
        (text, { file }) => text.split(file.pdf).join(file.name),
        (error as Error).message,
      );
      step.error = shortened(named, maxEchoChars);
      outcomes.push({ call, step, isError: true, parts: [textPart(mark(step.error))] });
    }
  }
  return outcomes;
}

/** Fills in `step` as it learns what the call is. */
async function runCall(sources: Sources, call: ToolCall, step: ToolOutcome["step"], allowance: Allowance, room: Room) {
  const tool = tools.find(({ reader }) => reader.name === call.name);
  if (!tool) throw refusal(`There is no such tool. Use ${tools.map(({ reader }) => reader.name).join(", ")}.`);
  const { pdf: which, ...args } = parseWith(tool.schema, fromJson(call.input)) as {
    pdf?: string;
    region?: unknown;
    offset?: number;
  };
  step.arguments = JSON.parse(JSON.stringify(args));
  const session = sessionFor(sources.sessions, which);
  step.pdf = session.file.pdf;
  if (tool.reader.name === pageReader.name && allowance.pages <= 0)
    throw refusal("No more pages can be read in this call.");
  if (args.region && !allowance.vision) throw refusal("Images cannot be shown in this call.");

  const { limits } = sources;
  const given = allowance.vision ? args : { ...args, images: false };
  // Characters and pixels are only a guess at tokens, so a reply that comes out too large is made again.
  for (let tokens = allowance.tokens; tokens >= minReplyTokens; tokens /= 2) {
    const pixels = (tokens / room.costOf(sizeOfImage({ width: 1, height: 1 }))) * pixelsPerToken;
    const reply = await runReader(tool.reader, given, session, {
      ...limits,
      maxPages: Math.min(limits.maxPages, Math.max(1, allowance.pages)),
      maxPixels: Math.max(1, Math.floor(Math.min(limits.maxPixels, allowance.pixels, pixels))),
      maxTextChars: Math.floor(Math.min(limits.maxTextChars, defaultMaxReplyChars, tokens / room.costOf(typicalChar))),
      maxReplyBytes: maxImageBytes,
    });
    const parts = partsOfReply(reply);
    if (room.costOf(sizeOfParts(parts)) > allowance.tokens) continue;
    const { excerpt } = reply;
    if (!excerpt) return { parts };
    step.pages = formatPages(pageNumbers(excerpt, () => true));
    return { parts, reading: { session, excerpt, isZoom: Boolean(args.region), offset: args.offset } };
  }
  throw refusal("There is no room for this in the context window.");
}

function sessionFor(sessions: DocumentSession[], which?: string): DocumentSession {
  const isMeant = ({ file }: DocumentSession, index: number) =>
    which === undefined || [file.pdf, file.name, `${index + 1}`, `PDF ${index + 1}`].includes(which);
  const [session, another] = sessions.filter(isMeant);
  if (session && !another) return session;
  const choices = sessions.map(({ file }, index) => `${index + 1} ("${file.name}")`);
  throw refusal(`pdf must be the number of one of these PDFs: ${choices.join(", ")}.`);
}

/** The reply has its images as base64, and its excerpt has the same ones, in order, as bytes. */
function partsOfReply({ content, excerpt }: ReaderReply<object>): Part[] {
  const images = excerpt?.pages.flatMap(({ image }) => image ?? []) ?? [];
  return content.flatMap((part): Part | Part[] => {
    if (part.type === "text") return part;
    const image = images.shift();
    return image
      ? {
          type: "image",
          bytes: image.bytes,
          mimeType: part.mimeType,
          page: image.page,
          width: image.width,
          height: image.height,
        }
      : [];
  });
}
