// The OpenClaw plugin. openclaw.plugin.json, at the package's root, is its manifest.
import { Engine } from "../engine/engine.js";
import type { PdfEngine } from "../engine/types.js";
import { absolutePath } from "../references/reference.js";
import { type AnyPdfTool, createPdfTool, PdfConfigError, type PdfToolOptions } from "../tool/index.js";
import { withDefaults } from "../tool/with-defaults.js";
import { hostFilePolicy } from "./file-policy.js";
import type { HostTool, PluginApi, ToolContext } from "./host.js";
import { fittedReaderTools } from "./reply-size.js";

/** The host keeps the name `pdf` for its own tool. */
const askName = "pdf_ask";

function toolsFor(api: PluginApi, context: ToolContext, engine?: PdfEngine): HostTool[] | null {
  // A sandbox's files are behind a bridge that plugins are not given.
  const policy = context.sandboxed ? undefined : hostFilePolicy(api, context);
  if (!policy) return null;
  const { hasAuthForProvider: has, resolveApiKeyForProvider: get } = context;
  const config = context.runtimeConfig ?? context.config;
  const { pdfOcr } = api.pluginConfig ?? {};
  const options: PdfToolOptions = {
    ...policy,
    engine,
    config: pdfOcr === undefined ? config : withDefaults(config, { pdfOcr }),
    sessionModel: context.activeModel?.modelRef,
    keys: has && get && { has, get },
  };
  return [...fittedReaderTools(options, api.pluginConfig?.maxReplyChars), ...askTool(api, options)].map(toHostTool);
}

function askTool({ logger }: PluginApi, options: PdfToolOptions): AnyPdfTool[] {
  try {
    const tool = createPdfTool(options);
    return tool ? [{ ...tool, name: askName, label: "Ask about PDFs" }] : [];
  } catch (error) {
    // The host can reach kinds of model that we cannot, and the other tools need none.
    if (!(error instanceof PdfConfigError)) throw error;
    logger.warn(`${askName} is not available: ${error.message}`);
    return [];
  }
}

const toHostTool = (tool: AnyPdfTool): HostTool => ({
  ...tool,
  execute: (_callId, args, signal) => tool.execute(args, { signal }),
});

export default {
  id: "pdf-pincer",
  name: "pdf-pincer",
  register(api: PluginApi): void {
    const names = ["pdf_read", "pdf_search", "pdf_outline", askName];
    const { ocrDataDir } = api.pluginConfig ?? {};
    const engine = ocrDataDir ? new Engine({ ocrDataDir: absolutePath(ocrDataDir) }) : undefined;
    api.registerTool((context) => toolsFor(api, context, engine), { names });
  },
};
