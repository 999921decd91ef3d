import type { Api, ModelEndpoint } from "../providers/types.js";
import { apis, knownProviders, type NativeLimits, nativeLimits } from "./catalog.js";
import { type Config, type ProviderEntry, unsetVariable } from "./config.js";
import { credentialsOf, type KeySource } from "./credentials.js";
import { baseUrlOf, dialectOf, maxTokensFieldOf } from "./dialect.js";
import { proxyFor } from "./proxy.js";

export type { KeySource };

export type ModelName = { provider: string; id: string };

export type Model = ModelEndpoint & {
  vision: boolean;
  /** Absent: not known. */
  tools?: boolean;
  /** Of input and output together. Absent: not known. */
  contextTokens?: number;
  /** Present if it takes PDFs as they are. */
  native?: NativeLimits;
  /** How to ask its server what the config does not say. */
  discovery?: "ollama" | "listing";
  /** It is at its vendor's own address, where a long request is refused and never cut. */
  isAtVendor?: boolean;
};

/** `misconfigured` tells a mistake in the config from a key that is merely absent. */
type Problem = { problem: string; misconfigured?: true };
export type UnusableModel = ModelName & Problem;

export const nameOf = ({ provider, id }: ModelName) => `${provider}/${id}`;
export const isUsable = (model: Model | UnusableModel): model is Model => !("problem" in model);

/** The lowest of the limits that are set. */
export function minOf(...limits: (number | undefined)[]): number | undefined {
  const set = limits.filter((limit) => limit !== undefined);
  return set.length > 0 ? Math.min(...set) : undefined;
}

const mistake = (problem: string): Problem => ({ problem, misconfigured: true });
const unset = (name: string): Problem => ({ problem: `the variable ${name} is not set` });

/** Works out how to reach a model, or why it cannot be reached. */
export function resolveModel(name: ModelName, config: Config, keys?: KeySource): Model | UnusableModel {
  const { provider, id } = name;
  const unsetName = unsetVariable(id);
  if (unsetName) return { provider, id: `$${unsetName}`, ...unset(unsetName) };
  if (!provider || !id) return { ...name, ...mistake(`"${provider}${id}" must be written as provider/model`) };
  const known = knownProviders.get(provider);
  const entry = config.providers.get(provider) ?? {};
  const listed = entry.models?.find((model) => model.id === id);

  const apiName = (listed?.api ?? entry.api ?? known?.api ?? "openai-completions").toLowerCase();
  const api = apis.get(apiName);
  if (!api)
    return { ...name, ...mistake(`models.providers.${provider}.api must be one of ${[...apis.keys()].join(", ")}`) };
  const route = routeOf(provider, entry, config);
  if ("problem" in route) return { ...name, ...route };
  const dialect = dialectOf(provider, apiName, route.url);
  const credentials = credentialsOf({ provider, entry, dialect, ...route }, config.env, keys);
  if (typeof credentials === "string") return { ...name, problem: credentials };

  const baseUrl = baseUrlOf(route.url, dialect, api, id);
  const isAtVendor = baseUrl === known?.baseUrl || dialect === "azure";
  const isCompatible = api === "openai-completions" || api === "openai-responses";
  const takesPdfs = listed?.pdfInput ?? (known?.pdfInput && api === known.api);
  return {
    provider,
    // OpenRouter's own models, such as "auto", carry its name twice.
    id: provider === "openrouter" && !id.includes("/") ? `openrouter/${id}` : id,
    api,
    baseUrl,
    credentials,
    maxTokens: minOf(config.defaults.pdfMaxTokens, listed?.maxTokens),
    maxTokensField: maxTokensFieldOf(dialect),
    schemaSupport: isCompatible && !isAtVendor ? "decoder" : undefined,
    citations: entry.citations,
    promptCache: entry.promptCache === true ? "5m" : entry.promptCache || undefined,
    // A server that turns out to refuse images is sent the text.
    vision: listed?.input?.includes("image") ?? true,
    contextTokens: minOf(listed?.contextWindow, entry.extraBody?.options?.num_ctx),
    native: takesPdfs ? uploadLimits(api, entry, listed?.contextWindow) : undefined,
    discovery: dialect === "ollama" ? "ollama" : isCompatible && !dialect ? "listing" : undefined,
    isAtVendor,
  };
}

function routeOf(provider: string, entry: ProviderEntry, { env }: Config): { url: URL; proxy?: URL } | Problem {
  const known = knownProviders.get(provider);
  const key = `models.providers.${provider}.baseUrl`;
  const address = entry.baseUrl || (known && (env[known.baseUrlVariable]?.trim() || known.baseUrl));
  const unsetName = unsetVariable(address) ?? unsetVariable(entry.extraBody);
  if (unsetName) return unset(unsetName);
  if (!address) return { problem: known ? `no address: set ${known.baseUrlVariable}` : `unknown provider: set ${key}` };
  const notUrl = (source?: string) => mistake(`${source} must be an http:// or https:// URL`);
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address))
    return notUrl(entry.baseUrl ? key : known?.baseUrlVariable);
  const url = new URL(address);
  const proxy = proxyFor(url, env);
  return typeof proxy === "string" ? notUrl(proxy) : { url, proxy };
}

function uploadLimits(api: Api, entry: ProviderEntry, contextTokens = Number.POSITIVE_INFINITY) {
  const known = nativeLimits[api];
  if (!known) return undefined;
  // Anthropic takes fewer pages where the context is under a million tokens.
  const pages = api === "anthropic-messages" && contextTokens < 1_000_000 ? 100 : known.maxPdfPages;
  const { maxPdfPages = pages, maxPdfMb = known.maxPdfMb, maxRequestMb = known.maxRequestMb } = entry;
  return { ...known, maxPdfPages, maxPdfMb, maxRequestMb };
}
