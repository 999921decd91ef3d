import pLimit from "p-limit";
import { chooseModels, modelsForCall } from "../../models/chain.js";
import { isUsable, type KeySource, type Model, nameOf } from "../../models/model.js";
import type { Part } from "../../providers/types.js";
import { parsePdfArguments } from "../arguments.js";
import { checkedLimits } from "../checked-limits.js";
import type { DocumentReport } from "../documents/report.js";
import { PdfToolError } from "../errors.js";
import { contextOf } from "../pdf-tool.js";
import { textPart } from "../prompt/parts.js";
import type { PdfToolArguments, PdfToolOptions } from "../types.js";
import { execute, type Setup } from "./execute.js";
import { compileAnswerSchema } from "./schema/answer-schema.js";

export type Preview = {
  /** Absent when no model is configured: the requests are then those for any vision model that takes no PDFs. */
  model?: string;
  /** Each ends with its prompt. Only `allPages` makes more than one. */
  requests: Part[][];
  documents: DocumentReport[];
  /** What `content[1]` would say. */
  notes?: string;
};

const everyKey: KeySource = { has: () => true, get: async () => undefined };

const anyVisionModel: Model = {
  provider: "any",
  id: "vision",
  api: "openai-completions",
  baseUrl: "",
  vision: true,
  credentials: () => Promise.reject(new Error("A preview sends nothing")),
};

/** Runs a call up to the point of sending, and returns what the model would get. It needs no key. */
export async function previewPdfRequest(args: PdfToolArguments, options: PdfToolOptions = {}): Promise<Preview> {
  const { schema } = parsePdfArguments(args);
  if (schema) await compileAnswerSchema(schema);
  const context = contextOf(options);
  const chain = chooseModels(context);
  const hopeful = { ...context, keys: everyKey };
  const requests: Part[][] = [];
  const setup: Setup = {
    options,
    limits: checkedLimits(context.config, options.engine),
    modelsFor(named) {
      if (named) return modelsForCall(chain, hopeful, named);
      if (chain.models.length > 0) return chain.models;
      const keyless = chain.skipped.flatMap((model) => modelsForCall(chain, hopeful, nameOf(model))).filter(isUsable);
      return keyless.length > 0 ? keyless : [anyVisionModel];
    },
    servers: {
      describe: async (model) => ({ model, queue: pLimit(1) }),
      async send(_model, { parts, prompt }) {
        requests.push([...parts, textPart(prompt)]);
        const usage = { inputTokens: 0, outputTokens: 0, cachedInputTokens: 0 };
        return { text: "(the model's notes)", ending: "complete", usage };
      },
    },
  };
  const { content, details } = await execute(setup, { ...args, schema: undefined });
  if (details.error) throw new PdfToolError("invalid_argument", content[0].text);
  const model = details.model === nameOf(anyVisionModel) ? undefined : details.model;
  return { model, requests, documents: details.documents, notes: content[1]?.text };
}
