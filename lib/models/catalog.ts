import type { Api } from "../providers/types.js";

/** What a provider takes in one request of whole PDFs. The megabytes are decimal, and the request's are base64. */
export type NativeLimits = {
  maxPdfPages: number;
  maxPdfMb: number;
  maxRequestMb: number;
  /** What the emptiest page costs, since each is also shown as an image. */
  minTokensPerPage: number;
};

const openAiLimits = { maxPdfPages: Number.POSITIVE_INFINITY, maxPdfMb: 50, maxRequestMb: 66, minTokensPerPage: 258 };

export const nativeLimits: Partial<Record<Api, NativeLimits>> = {
  "anthropic-messages": { maxPdfPages: 600, maxPdfMb: 96, maxRequestMb: 128, minTokensPerPage: 1500 },
  "google-generative-ai": { maxPdfPages: 1000, maxPdfMb: 50, maxRequestMb: 100, minTokensPerPage: 258 },
  "openai-completions": openAiLimits,
  "openai-responses": openAiLimits,
};

export type KnownProvider = {
  api: Api;
  baseUrl?: string;
  baseUrlVariable: string;
  keyVariables: string[];
  defaultModel?: string;
  /** Its models get whole PDFs unless `pdfInput` is false. */
  pdfInput?: true;
};

/** The providers that need no config, in the order in which they are tried when no model is configured. */
export const knownProviders = new Map<string, KnownProvider>(
  Object.entries({
    anthropic: {
      api: "anthropic-messages",
      baseUrl: "https://api.anthropic.com",
      baseUrlVariable: "ANTHROPIC_BASE_URL",
      keyVariables: ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"],
      defaultModel: "claude-opus-5",
      pdfInput: true,
    },
    google: {
      api: "google-generative-ai",
      baseUrl: "https://generativelanguage.googleapis.com",
      baseUrlVariable: "GOOGLE_GEMINI_BASE_URL",
      keyVariables: ["GOOGLE_API_KEY", "GEMINI_API_KEY"],
      defaultModel: "gemini-flash-latest",
      pdfInput: true,
    },
    openai: {
      api: "openai-completions",
      baseUrl: "https://api.openai.com/v1",
      baseUrlVariable: "OPENAI_BASE_URL",
      keyVariables: ["OPENAI_API_KEY"],
      defaultModel: "gpt-6-astra",
    },
    openrouter: {
      api: "openai-completions",
      baseUrl: "https://openrouter.ai/api/v1",
      baseUrlVariable: "OPENROUTER_BASE_URL",
      keyVariables: ["OPENROUTER_API_KEY"],
      defaultModel: "openrouter/auto",
    },
    // Each customer has an address, and names for its models, of its own.
    azure: {
      api: "openai-completions",
      baseUrlVariable: "AZURE_OPENAI_ENDPOINT",
      keyVariables: ["AZURE_OPENAI_API_KEY"],
    },
  }),
);

/** OpenClaw's `api` values, and how we speak to each. Ollama's own API is used once its server has answered there. */
export const apis = new Map<string, Api>([
  ["anthropic-messages", "anthropic-messages"],
  ["google-generative-ai", "google-generative-ai"],
  ["openai-completions", "openai-completions"],
  ["openai-responses", "openai-responses"],
  ["azure-openai-responses", "openai-responses"],
  ["ollama", "openai-completions"],
]);
