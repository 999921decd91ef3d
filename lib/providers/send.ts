import { anthropic } from "./apis/anthropic.js";
import { google } from "./apis/google.js";
import { ollama } from "./apis/ollama.js";
import { chatCompletions } from "./apis/openai-chat.js";
import { responses } from "./apis/openai-responses.js";
import { ModelError, malformed } from "./errors.js";
import { Transport } from "./http/transport.js";
import { redact } from "./redact.js";
import { serverError } from "./server-errors.js";
import { ThinkingFilter, withoutThinking } from "./thinking.js";
import type { Api, Credentials, JsonSchema, ModelEndpoint, ModelReply, ModelRequest, Provider } from "./types.js";

const providers: Record<Api, Provider> = {
  "anthropic-messages": anthropic,
  "google-generative-ai": google,
  ollama,
  "openai-completions": chatCompletions,
  "openai-responses": responses,
};

/** About a million tokens, several times what any model writes in one reply. */
const maxAnswerChars = 4_000_000;

export type SendOptions = { timeoutMs: number; signal: AbortSignal };

/** Makes one request, with no retry. Rejects with the signal's reason, or with a ModelError that holds no secret. */
export function send(model: ModelEndpoint, request: ModelRequest, options: SendOptions): Promise<ModelReply> {
  const provider = providers[model.api];
  return withTransport(model, Boolean(request.onText), options, async (transport, credentials) => {
    const filter = new ThinkingFilter();
    const onText = request.onText && bounded((text) => request.onText?.(filter.write(text)));
    const fitted = { ...(await fitSchema(model, request)), onText };
    const reply = await provider.send(model, fitted, transport).catch((error) => {
      if (!transport.otherForm) throw error;
      return readOtherForm(model, transport.otherForm, onText);
    });
    if (!reply.ending) throw new ModelError("model_unavailable", "the reply broke off before its end");
    request.onText?.(filter.end());
    return { ...reply, text: withoutThinking(reply.text), reason: reply.reason && redact(reply.reason, credentials) };
  });
}

/** Asks a model's server about itself. With a body, the request is a POST. It fails as `send` does. */
export function query(
  model: ModelEndpoint,
  url: string,
  body: object | undefined,
  options: SendOptions,
): Promise<unknown> {
  const post = { method: "POST", body: JSON.stringify(body), headers: { "content-type": "application/json" } };
  const plain = { ...model, credentials: async () => ({ ...(await model.credentials()), extraBody: undefined }) };
  return withTransport(plain, false, options, async ({ fetch }) => (await fetch(url, body && post)).json());
}

async function withTransport<T>(
  model: ModelEndpoint,
  streaming: boolean,
  options: SendOptions,
  work: (transport: Transport, credentials: Credentials) => Promise<T>,
): Promise<T> {
  const credentials = await model.credentials();
  options.signal.throwIfAborted();
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), options.timeoutMs);
  const signal = AbortSignal.any([options.signal, deadline.signal]);
  const headers = { ...(credentials.key && providers[model.api].authHeaders(credentials.key)), ...credentials.headers };
  const transport = new Transport({ ...credentials, headers }, streaming, signal);
  try {
    return await work(transport, credentials);
  } catch (error) {
    options.signal.throwIfAborted();
    if (deadline.signal.aborted) {
      throw new ModelError("model_timeout", `timed out after ${options.timeoutMs} ms (pdfTimeoutMs)`);
    }
    const failure = transport.failure ?? classify(error);
    throw new ModelError(failure.code, redact(failure.message, credentials), failure);
  } finally {
    clearTimeout(timer);
    transport.close();
  }
}

function bounded(onText: (text: string) => void): (text: string) => void {
  let chars = 0;
  return (text) => {
    chars += text.length;
    if (chars > maxAnswerChars) throw malformed(`its text is over ${maxAnswerChars} characters`);
    onText(text);
  };
}

/** Some gateways always stream, and some never do. The reply is paid for, so the SDK reads it as what it is. */
async function readOtherForm(model: ModelEndpoint, response: Response, onText: ModelRequest["onText"]) {
  const request = { parts: [], prompt: "", onText: onText ? undefined : bounded(() => {}) };
  const reply = await providers[model.api].send(model, request, { fetch: async () => response, base64: () => "" });
  onText?.(reply.text);
  return reply;
}

const demandFor = (schema: JsonSchema) =>
  `Answer with JSON alone, matching this JSON Schema:\n${JSON.stringify(schema)}`;

async function fitSchema(model: ModelEndpoint, request: ModelRequest): Promise<ModelRequest> {
  const { schema, prompt, tools, mustAnswer } = request;
  if (!schema) return request;
  // A model whose output is held to a schema cannot call a tool on most servers.
  const mayEnforce = model.schemaSupport !== "prompt" && (!tools || mustAnswer);
  const isEnforced = mayEnforce && (await providers[model.api].enforces(schema));
  // The prompt must not change between rounds: signed reasoning and caches depend on it.
  const isShown = !isEnforced || model.schemaSupport === "decoder" || tools;
  return {
    ...request,
    schema: isEnforced ? schema : undefined,
    prompt: isShown ? `${prompt}\n\n${demandFor(schema)}` : prompt,
  };
}

/** What is left once the transport has taken HTTP's failures: a reply that cannot be read, or an error event in one. */
function classify(error: unknown): ModelError {
  if (error instanceof ModelError) return error;
  const message = error instanceof Error ? error.message : String(error);
  if (error instanceof SyntaxError || error instanceof TypeError) return malformed(message);
  return serverError(`the reply failed: ${message}`, "");
}
