// What a server says of a model before it is asked anything.
import { z } from "zod";
import { ModelError } from "./errors.js";
import { query, type SendOptions } from "./send.js";
import type { ModelEndpoint } from "./types.js";

export type ServerFacts = {
  /** Present if the server is Ollama: where its own API is. */
  ollamaUrl?: string;
  contextTokens?: number;
  vision?: boolean;
  tools?: boolean;
};

/** A list of models is only a help, so it is not waited for long. */
const maxListingMs = 3000;

const tokens = z.int().positive().optional().catch(undefined);

/** llama.cpp, vLLM, OpenRouter, Groq and Mistral, in that order, each have a name for the context. */
const listedModel = z.object({
  id: z.string(),
  owned_by: z.unknown().optional(),
  meta: z.object({ n_ctx: tokens }).optional().catch(undefined),
  max_model_len: tokens,
  context_length: tokens,
  context_window: tokens,
  max_context_length: tokens,
});
const listing = z.object({ data: z.array(listedModel) }).catch({ data: [] });

const llamaCppProperties = z.object({
  default_generation_settings: z.object({ n_ctx: tokens }).optional(),
  modalities: z.object({ vision: z.boolean() }).optional(),
  chat_template_caps: z.object({ supports_tools: z.boolean(), supports_tool_calls: z.boolean() }).partial().optional(),
});

const shown = z.object({
  capabilities: z.array(z.string()).optional(),
  model_info: z.record(z.string(), z.unknown()).optional(),
});

const rootOf = ({ baseUrl }: ModelEndpoint) => baseUrl.replace(/\/v1$/, "");

/** For a server that has OpenAI's API. One that says nothing is judged by its refusals. */
export async function askListing(model: ModelEndpoint, options: SendOptions): Promise<ServerFacts> {
  const hasty = { ...options, timeoutMs: Math.min(options.timeoutMs, maxListingMs) };
  const get = (url: string) => query(model, url, undefined, hasty).catch(() => options.signal.throwIfAborted());
  const { data } = listing.parse(await get(`${model.baseUrl}/models`));
  if (data.some(({ owned_by }) => owned_by === "library")) return askOllama(model, options);
  // llama.cpp answers to any name with the one model that it has.
  const only = data.length === 1 && data[0]?.owned_by === "llamacpp" ? data[0] : undefined;
  const entry = data.find(({ id }) => id === model.id) ?? only;
  const sizes = [
    entry?.meta?.n_ctx,
    entry?.max_model_len,
    entry?.context_length,
    entry?.context_window,
    entry?.max_context_length,
  ];
  if (!only) return { contextTokens: sizes.find(Boolean) };
  const properties = llamaCppProperties.safeParse(await get(`${rootOf(model)}/props`)).data;
  const template = properties?.chat_template_caps;
  return {
    contextTokens: properties?.default_generation_settings?.n_ctx ?? sizes.find(Boolean),
    vision: properties?.modalities?.vision,
    // It drops, in silence, the tools that its chat template has no place for.
    tools: template?.supports_tools || template?.supports_tool_calls,
  };
}

/** Says nothing if Ollama's own API is not there, as behind a gateway that passes on only `/v1`. */
export async function askOllama(model: ModelEndpoint, options: SendOptions): Promise<ServerFacts> {
  const ollamaUrl = rootOf(model);
  const reply = await query(model, `${ollamaUrl}/api/show`, { model: model.id }, options).catch((error) => {
    const isAbsent = ["model_rejected", "malformed_reply", "model_auth"].includes(error?.code);
    if (!(error instanceof ModelError) || !isAbsent || /\bmodel\b.*not found/.test(error.message)) throw error;
  });
  const { capabilities, model_info: info } = shown.safeParse(reply).data ?? {};
  if (!capabilities && !info) return {};
  const sizes = Object.entries(info ?? {}).filter(([key]) => /^[^.]+\.context_length$/.test(key));
  return {
    ollamaUrl,
    contextTokens: tokens.parse(sizes[0]?.[1]),
    vision: capabilities?.includes("vision"),
    tools: capabilities?.includes("tools"),
  };
}
