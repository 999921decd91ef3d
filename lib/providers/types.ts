export type Api = "anthropic-messages" | "google-generative-ai" | "ollama" | "openai-completions" | "openai-responses";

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

export type PdfPart = { type: "pdf"; bytes: Uint8Array; name: string };

export type Part = { type: "text"; text: string } | ImagePart | PdfPart;

/** All that may be secret about reaching a server. */
export type Credentials = {
  key?: string;
  headers: Record<string, string>;
  /** The base URL as it was configured. Its user name, password and query go with each request. */
  url: URL;
  proxy?: URL;
  extraBody?: Record<string, unknown>;
};

/** One model, and how to reach it. */
export type ModelEndpoint = {
  provider: string;
  id: string;
  api: Api;
  /** With no user name, password or query. */
  baseUrl: string;
  /** A function, so that the key is fetched only when needed and never shows in a logged object. */
  credentials(): Promise<Credentials>;
  /** The output limit. Absent: the server's own. */
  maxTokens?: number;
  /** What Chat Completions calls that limit on this server. Default: `max_tokens`. */
  maxTokensField?: "max_tokens" | "max_completion_tokens";
  /** `decoder`: the server holds the output to a schema, but may not show it to the model. `prompt`: it refuses one. */
  schemaSupport?: "decoder" | "prompt";
  citations?: boolean;
  promptCache?: "5m" | "1h";
};

export type ToolDefinition = { name: string; description: string; parameters: JsonSchema };

/** `input` is what the model wrote: an object, or its JSON. */
export type ToolCall = { id?: string; name: string; input: unknown };

export type ToolResult = { call: ToolCall; parts: Part[]; isError: boolean };

/** A reply that called tools, and what they gave. */
export type Round = { reply: ModelReply; results: ToolResult[] };

/** One user message, which is the material and then the prompt, and any rounds of tool calls since. */
export type ModelRequest = {
  parts: Part[];
  prompt: string;
  schema?: JsonSchema;
  tools?: ToolDefinition[];
  rounds?: Round[];
  /** The tools may not be called any more. */
  mustAnswer?: boolean;
  /** For a server that lets a request choose the size of its context. */
  contextTokens?: number;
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
  /** The provider's word for a refusal, or for a stop that was not at the output limit. */
  reason?: string;
  usage: Usage;
  citations?: PageCitation[];
  calls?: ToolCall[];
  /** The reply in its API's own form. Signed reasoning must go back unchanged with the results of its calls. */
  turn?: unknown;
  /** It came from Ollama's imitation of OpenAI's API, which cuts a long prompt in silence. */
  isFromOllama?: boolean;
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
  enforces(schema: JsonSchema): boolean | Promise<boolean>;
  send(model: ModelEndpoint, request: ModelRequest, wire: Wire): Promise<ModelReply>;
};
