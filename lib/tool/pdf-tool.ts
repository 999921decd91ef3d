import { chooseModels, type ModelContext, modelsForCall } from "../models/chain.js";
import { parseConfig } from "../models/config.js";
import { nameOf } from "../models/model.js";
import { createServers } from "../models/servers.js";
import { maxPdfs, pdfParameters } from "./arguments.js";
import { execute, type Setup } from "./ask/execute.js";
import { checkedLimits } from "./checked-limits.js";
import type { PdfTool, PdfToolOptions } from "./types.js";

export const contextOf = ({ config, env = process.env, sessionModel, keys }: PdfToolOptions): ModelContext => ({
  config: parseConfig(config, env),
  sessionModel,
  keys,
});

/** Returns null when no usable model resolves. Its only I/O is to look for the OCR models that `pdfOcr` names. */
export function createPdfTool(options: PdfToolOptions = {}): PdfTool | null {
  const context = contextOf(options);
  const chain = chooseModels(context);
  if (chain.models.length === 0) return null;

  const limits = checkedLimits(context.config, options.engine);
  const setup: Setup = {
    options,
    limits,
    modelsFor: (named) => modelsForCall(chain, context, named),
    servers: createServers(limits),
  };
  return {
    name: "pdf",
    label: "PDF",
    description:
      `Ask a model about one PDF, or up to ${maxPdfs}. It reads text, forms and scanned pages. Unless the model takes ` +
      `PDFs whole, a call covers the ${limits.maxPages} pages of each that bear most on the prompt; the result says ` +
      "what was left out and how to read on. Use pages with extract to choose pages, allPages to cover them all, or " +
      "explore to let the model search by itself.",
    parameters: pdfParameters(),
    execute: (args, callOptions) => execute(setup, args, callOptions),
  };
}

/** Each configured model that cannot be used, and why: the reason for a null tool, or for an unexpected model. */
export function skippedModels(options: PdfToolOptions = {}): string[] {
  return chooseModels(contextOf(options)).skipped.map((model) => `${nameOf(model)}: ${model.problem}`);
}
