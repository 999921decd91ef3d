import pLimit, { type LimitFunction } from "p-limit";
import { type SendOptions, send } from "../providers/send.js";
import { askListing, askOllama, type ServerFacts } from "../providers/server-facts.js";
import type { ModelReply, ModelRequest } from "../providers/types.js";
import type { Limits } from "./limits.js";
import { type Model, minOf, nameOf } from "./model.js";

/** A model as its server describes it. Its requests, from every call, take turns through `queue`. */
export type ServedModel = { model: Model; queue: LimitFunction };

/** The way to the models of one tool. */
export type Servers = {
  /** `isOllama`: a reply has shown what the config and the server's list of models did not. */
  describe(model: Model, signal: AbortSignal, isOllama?: boolean): Promise<ServedModel>;
  send(model: Model, request: ModelRequest, signal: AbortSignal): Promise<ModelReply>;
};

/** A server can be restarted with other settings, so what it said is not believed for long. */
const maxAgeMs = 60_000;

export function createServers({ maxConcurrentRequests, timeoutMs }: Limits): Servers {
  const limit = pLimit(maxConcurrentRequests);
  const described = new Map<string, ServedModel & { expiresAt: number }>();
  const ollamaAddresses = new Set<string>();
  const askFacts = async (model: Model, options: SendOptions): Promise<ServerFacts> => {
    if (model.discovery === "ollama" || ollamaAddresses.has(model.baseUrl)) return limit(askOllama, model, options);
    return model.discovery ? limit(askListing, model, options) : {};
  };
  return {
    async describe(model, signal, isOllama) {
      const name = nameOf(model);
      for (const [key, { expiresAt }] of described) if (expiresAt < performance.now()) described.delete(key);
      if (isOllama) {
        ollamaAddresses.add(model.baseUrl);
        described.delete(name);
      }
      const known = described.get(name);
      if (known) return known;
      const served = withFacts(model, await askFacts(model, { timeoutMs, signal }));
      const queue = described.get(name)?.queue ?? pLimit(Number.POSITIVE_INFINITY);
      described.set(name, { model: served, queue, expiresAt: performance.now() + maxAgeMs });
      return { model: served, queue };
    },
    send: (model, request, signal) => limit(() => send(model, request, { timeoutMs, signal })),
  };
}

const withFacts = (model: Model, { ollamaUrl, contextTokens, vision = true, tools }: ServerFacts): Model => ({
  ...model,
  ...(ollamaUrl && { api: "ollama", baseUrl: ollamaUrl, native: undefined, schemaSupport: "decoder" }),
  contextTokens: minOf(model.contextTokens, contextTokens),
  vision: model.vision && vision,
  tools,
});
