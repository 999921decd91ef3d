// How the servers that share OpenAI's APIs differ, as far as a provider's name and address tell.
import type { Api, ModelEndpoint } from "../providers/types.js";

export type Dialect = "azure" | "ollama" | "openai" | "openrouter";

const azureHost = /\.(openai\.azure|cognitiveservices\.azure|services\.ai\.azure)\.(com|us|cn)$/;
const ollamaPort = "11434";

export function dialectOf(provider: string, apiName: string, url: URL): Dialect | undefined {
  if (apiName === "ollama" || provider.includes("ollama") || url.port === ollamaPort) return "ollama";
  if (!apiName.includes("openai")) return undefined;
  const isAzure = /^azure/.test(provider) || /^azure/.test(apiName) || url.searchParams.has("api-version");
  if (isAzure || azureHost.test(url.hostname)) return "azure";
  if (provider === "openrouter" || url.hostname === "openrouter.ai") return "openrouter";
  return provider === "openai" || url.hostname === "api.openai.com" ? "openai" : undefined;
}

export function baseUrlOf(url: URL, dialect: Dialect | undefined, api: Api, id: string): string {
  const path = url.pathname.replace(/(\/chat\/completions|\/responses)?\/*$/, "");
  if (dialect === "ollama" && api === "openai-completions") return url.origin + path.replace(/(\/v1|\/api)?$/, "/v1");
  if (dialect !== "azure" || !["", "/openai"].includes(path)) return url.origin + path;
  // Azure's dated APIs have a path for each deployment, and its newer one is OpenAI's.
  if (!url.searchParams.has("api-version")) return `${url.origin}/openai/v1`;
  return `${url.origin}/openai${api === "openai-responses" ? "" : `/deployments/${encodeURIComponent(id)}`}`;
}

/** OpenAI's reasoning models refuse `max_tokens`, and other servers ignore its successor. */
export const maxTokensFieldOf = (dialect?: Dialect): ModelEndpoint["maxTokensField"] =>
  dialect === "openai" || dialect === "azure" ? "max_completion_tokens" : "max_tokens";

/** The operator's `extraBody`, with the fields that keep a server from storing a request or cutting it. */
export function extraBodyOf(dialect: Dialect | undefined, given?: Record<string, unknown>) {
  if (dialect === "openai") return { store: false, ...given };
  if (dialect !== "openrouter") return given;
  const noCutting = { id: "context-compression", enabled: false };
  const plugins = [given?.plugins ?? []].flat().filter((plugin) => (plugin as { id?: unknown })?.id !== noCutting.id);
  return { ...given, plugins: [...plugins, noCutting] };
}

/** Azure takes a key in a header of its own, and an Entra token, which is a JWT, as a bearer. */
export const keyHeaderOf = (dialect: Dialect | undefined, key: string) =>
  dialect === "azure" && !key.startsWith("eyJ") ? "api-key" : undefined;
