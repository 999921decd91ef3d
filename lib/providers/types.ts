export type Api = "anthropic-messages" | "google-generative-ai" | "openai-completions" | "openai-responses";

export type JsonSchema = Record<string, unknown>;

export type ImagePart = {
  type: "image";
  bytes: Uint8Array;
  /** Default: `image/png`. */
  mimeType?: "image/png" | "image/jpeg";
  page: number;
  width: number;
  height: number;
};

export type Part = { type: "text"; text: string } | ImagePart | { type: "pdf"; bytes: Uint8Array; name: string };

/** One model, and how to reach it. */
export type ModelEndpoint = {
  provider: string;
  id: string;
  api: Api;
  baseUrl: string;
  /** A function, so that the key is fetched only when needed and never shows in a logged object. */
  credentials(): Promise<{ key?: string; headers: Record<string, string> }>;
  /** The output limit. Absent: the server's own. */
  maxTokens?: number;
  citations?: boolean;
  promptCache?: "5m" | "1h";
};

/** One user message: the material, then the prompt. */
export type ModelRequest = {
  parts: Part[];
  prompt: string;
  schema?: JsonSchema;
  /** Asks for a streamed reply. */
  onText?: (text: string) => void;
};

/** `inputTokens` includes `cachedInputTokens`, and `outputTokens` includes reasoning. */
export type Usage = { inputTokens: number; outputTokens: number; cachedInputTokens: number };

/** `document` counts the request's PDF parts from 0; pages count from 1 and are inclusive. */
export type PageCitation = { document: number; firstPage: number; lastPage: number; text: string };

export type ModelReply = {
  text: string;
  /** Absent if the reply broke off before saying how it ended. */
  ending?: "complete" | "truncated" | "refused";
  /** The provider's word for a refusal. */
  reason?: string;
  usage: Usage;
  citations?: PageCitation[];
};

/** What an SDK is given in place of the network. */
export type Wire = {
  fetch: (url: string | URL | Request, init?: RequestInit) => Promise<Response>;
  /** A short token that stands for the bytes' base64 until the body is sent. */
  base64(bytes: Uint8Array): string;
};

export type Provider = {
  authHeaders(key: string): Record<string, string>;
  /** Whether structured output can express the schema. If not, the schema goes into the prompt. */
  enforces(schema: JsonSchema): boolean;
  send(model: ModelEndpoint, request: ModelRequest, wire: Wire): Promise<ModelReply>;
};
