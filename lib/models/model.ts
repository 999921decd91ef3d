import { ModelError } from "../providers/errors.js";
import type { ModelEndpoint } from "../providers/types.js";
import { apis, knownProviders, type NativeLimits } from "./catalog.js";
import { type Config, type ProviderEntry, unsetVariable } from "./config.js";
import { isLocalUrl } from "./local-address.js";

/** Keys that a host program keeps, for providers with none in the config or the environment. */
export type KeySource = {
  has(provider: string): boolean;
  /** Called before each request. */
  get(provider: string): Promise<string | undefined>;
};

export type ModelName = { provider: string; id: string };

export type Model = ModelEndpoint & {
  vision: boolean;
  /** Present if it takes PDFs as they are. */
  native?: NativeLimits;
};

/** `misconfigured` tells a mistake in the config from a key that is merely absent. */
export type UnusableModel = ModelName & { problem: string; misconfigured?: true };

export const nameOf = ({ provider, id }: ModelName) => `${provider}/${id}`;
export const isUsable = (model: Model | UnusableModel): model is Model => !("problem" in model);

/** Works out how to reach a model, or why it cannot be reached. */
export function resolveModel(name: ModelName, config: Config, keys?: KeySource): Model | UnusableModel {
  const { provider, id } = name;
  const unsetName = unsetVariable(id);
  if (unsetName) return { provider, id: `$${unsetName}`, problem: `the variable ${unsetName} is not set` };
  if (!provider || !id) {
    return { ...name, problem: `"${provider}${id}" must be written as provider/model`, misconfigured: true };
  }
  const known = knownProviders.get(provider);
  const entry = config.providers.get(provider) ?? {};
  const listed = entry.models?.find((model) => model.id === id);
  const key = `models.providers.${provider}`;

  const apiName = (listed?.api ?? entry.api ?? known?.api ?? "openai-completions").toLowerCase();
  const api = apis.get(apiName);
  if (!api)
    return { ...name, problem: `${key}.api must be one of ${[...apis.keys()].join(", ")}`, misconfigured: true };

  const address = entry.baseUrl || (known && (config.env[known.baseUrlVariable]?.trim() || known.baseUrl));
  if (unsetVariable(address)) return { ...name, problem: `the variable ${unsetVariable(address)} is not set` };
  if (!address) return { ...name, problem: `unknown provider: set ${key}.baseUrl` };
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address)) {
    const source = entry.baseUrl ? `${key}.baseUrl` : known?.baseUrlVariable;
    return { ...name, problem: `${source} must be an http:// or https:// URL`, misconfigured: true };
  }

  const credentials = credentialsOf(provider, entry, new URL(address), config, keys);
  if (typeof credentials === "string") return { ...name, problem: credentials };

  const baseUrl = address.replace(/\/+$/, "");
  const tokenLimits = [config.defaults.pdfMaxTokens, listed?.maxTokens].filter((limit) => limit !== undefined);
  return {
    provider,
    // OpenRouter's own models, such as "auto", carry its name twice.
    id: provider === "openrouter" && !id.includes("/") ? `openrouter/${id}` : id,
    api,
    baseUrl: apiName === "ollama" ? baseUrl.replace(/(\/v1)?$/, "/v1") : baseUrl,
    credentials,
    maxTokens: tokenLimits.length > 0 ? Math.min(...tokenLimits) : undefined,
    citations: entry.citations,
    promptCache: entry.promptCache === true ? "5m" : entry.promptCache || undefined,
    // A server that turns out to refuse images is sent the text.
    vision: listed?.input?.includes("image") ?? true,
    native: known?.native && api === known.api ? nativeLimits(name, known.native, entry) : undefined,
  };
}

function nativeLimits({ provider, id }: ModelName, known: NativeLimits, entry: ProviderEntry): NativeLimits {
  const { contextWindow = Number.POSITIVE_INFINITY } = entry.models?.find((model) => model.id === id) ?? {};
  // Anthropic takes fewer pages where the context is under a million tokens.
  const pages = provider === "anthropic" && contextWindow < 1_000_000 ? 100 : known.maxPdfPages;
  const { maxPdfPages = pages, maxPdfMb = known.maxPdfMb, maxRequestMb = known.maxRequestMb } = entry;
  return { maxPdfPages, maxPdfMb, maxRequestMb };
}

/** Only a provider's own entry, variables and host key are consulted. Returns what is missing if it has none. */
function credentialsOf(
  provider: string,
  entry: ProviderEntry,
  url: URL,
  { env }: Config,
  keys?: KeySource,
): Model["credentials"] | string {
  const read = (secret: ProviderEntry["apiKey"]) => {
    if (typeof secret !== "object") return unsetVariable(secret) ? undefined : secret;
    return secret.source === "env" ? env[secret.id ?? ""]?.trim() : undefined;
  };
  const variables = knownProviders.get(provider)?.keyVariables;
  const key = read(entry.apiKey) || variables?.map((name) => env[name]?.trim()).find(Boolean);
  const headerList = Object.entries(entry.headers ?? {}).map(([name, value]) => [name.toLowerCase(), read(value)]);
  const headers: Record<string, string> = Object.fromEntries(headerList.filter(([, value]) => value));
  const headerIsKey = Object.keys(headers).some((name) => /auth|key|token/.test(name));
  const needsNoKey = headerIsKey || (!variables && !entry.apiKey && isLocalUrl(url));

  if (key || (needsNoKey && !keys?.has(provider))) return async () => ({ key, headers });
  if (keys?.has(provider)) {
    return async () => {
      const hostKey = await keys.get(provider).catch(() => undefined);
      if (hostKey || needsNoKey) return { key: hostKey, headers };
      throw new ModelError("model_auth", `the host gave no key for ${provider}`);
    };
  }
  const unset = typeof entry.apiKey === "string" ? unsetVariable(entry.apiKey) : undefined;
  return `no key: set ${unset ?? variables?.[0] ?? `models.providers.${provider}.apiKey`}`;
}
