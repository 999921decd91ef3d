import { type Limits, maxBytesOf } from "../../models/limits.js";
import { isUsable, type Model, type UnusableModel } from "../../models/model.js";
import type { Servers } from "../../models/servers.js";
import { PdfReferenceError } from "../../references/errors.js";
import { parseReference, type Reference } from "../../references/reference.js";
import { maxPdfs, parsePdfArguments } from "../arguments.js";
import { withSessions } from "../documents/with-sessions.js";
import { withScope } from "../scope.js";
import type { ExecuteOptions, PdfToolOptions, PdfToolResult } from "../types.js";
import { askAllPages } from "./all-pages.js";
import { AnswerStream } from "./answer-stream.js";
import { materialFor } from "./draft.js";
import { explore } from "./explore/explore.js";
import { ModelChain } from "./model-chain.js";
import type { ModelLink } from "./model-link.js";
import { askOnce, type ModelQuestion } from "./question.js";
import { refusal, resultOf } from "./result.js";
import { compileAnswerSchema } from "./schema/answer-schema.js";
import { mayUpload, Sources } from "./sources.js";

export type Setup = {
  options: PdfToolOptions;
  limits: Limits;
  /** The chain for a call that names this model, or none. */
  modelsFor(named?: string): (Model | UnusableModel)[];
  servers: Servers;
};

export function execute(setup: Setup, input: unknown, callOptions: ExecuteOptions = {}): Promise<PdfToolResult> {
  const { options, limits, servers } = setup;
  return withScope(callOptions.signal, async ({ signal, guard }) => {
    const args = parsePdfArguments(input);
    const references = distinctReferences(args.inputs, options);
    if (references.length > maxPdfs) {
      const text = `Too many PDFs: ${references.length} provided, maximum is ${maxPdfs}. Please reduce the number.`;
      return refusal(text, { error: "too_many_pdfs", count: references.length, max: maxPdfs });
    }
    const bad = references.find((reference) => reference instanceof PdfReferenceError);
    if (bad?.code === "unsupported_pdf_reference") return refusal(bad.message, { error: bad.code, pdf: bad.file });
    if (bad) throw bad;

    const schema = args.schema && (await compileAnswerSchema(args.schema, signal));
    const models = setup.modelsFor(args.model);
    const onProgress = guard(callOptions.onProgress);
    const opening = {
      policy: options,
      engine: options.engine,
      limits,
      maxBytes: maxBytesOf(limits, args.maxBytesMb),
      password: args.password,
      keepBytes: mayUpload(args) && models.some((model) => isUsable(model) && model.native),
      signal,
      // `allPages` counts its own pages.
      onProgress: args.allPages ? undefined : onProgress,
    };
    return withSessions(references as Reference[], opening, async (sessions) => {
      const sources = new Sources(sessions, args, limits);
      const subject = sessions.map(({ file }) => file.pdf).join(", ");
      const chain = new ModelChain(models, { limits, servers, signal, subject });
      const onText = guard(callOptions.onText);
      const question: ModelQuestion = {
        material: (model) => materialFor(model, sources),
        prompt: args.prompt,
        schema,
        stream: onText && new AnswerStream(onText),
      };
      if (args.allPages) {
        const answer = await askAllPages(chain, sources, question, guard(callOptions.onProgress));
        const unused = args.explore ? ["The model did not explore, since allPages gave it every page."] : [];
        return resultOf({ ...answer, draft: { ...answer.draft, notes: [...unused, ...answer.draft.notes] } }, chain);
      }
      const ask = (link: ModelLink) => (args.explore ? explore(link, sources, question) : askOnce(link, question));
      return resultOf(await chain.firstAnswer(ask), chain);
    });
  });
}

/** Two spellings of one place count once. A bad reference is kept as its error, since the count is judged first. */
function distinctReferences(inputs: string[], policy: PdfToolOptions): (Reference | PdfReferenceError)[] {
  const byPlace = new Map<string, Reference | PdfReferenceError>();
  for (const input of inputs) {
    try {
      const reference = parseReference(input, policy);
      const place = "url" in reference ? reference.url.href : reference.path;
      if (!byPlace.has(place)) byPlace.set(place, reference);
    } catch (error) {
      if (!(error instanceof PdfReferenceError)) throw error;
      byPlace.set(input, error);
    }
  }
  return [...byPlace.values()];
}
