import { ModelError, malformed } from "./errors.js";
import type { Api, ModelEndpoint, ModelReply, ModelRequest, Provider } from "./types.js";

const vendors: Record<Api, () => Promise<{ provider: Provider }>> = {
  "anthropic-messages": () => import("./anthropic.js"),
  "google-generative-ai": () => import("./google.js"),
  "openai-completions": () => import("./openai.js"),
  "openai-responses": () => import("./openai.js"),
};

const maxMessageChars = 400;

export type SendOptions = { timeoutMs: number; signal: AbortSignal };

/** Makes one request, with no retry. Rejects with the signal's reason, or with a ModelError that holds no secret. */
export async function send(model: ModelEndpoint, request: ModelRequest, options: SendOptions): Promise<ModelReply> {
  const [{ provider }, { Transport }] = await Promise.all([vendors[model.api](), import("./transport.js")]);
  const { key, headers } = await model.credentials();
  options.signal.throwIfAborted();
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), options.timeoutMs);
  const signal = AbortSignal.any([options.signal, deadline.signal]);
  const transport = new Transport({ ...(key && provider.authHeaders(key)), ...headers }, !!request.onText, signal);
  try {
    const reply = await provider.send(model, fitSchema(request, provider), transport).catch((error) => {
      if (!transport.otherForm) throw error;
      return readOtherForm(provider, model, transport.otherForm, request.onText);
    });
    if (!reply.ending) throw new ModelError("model_unavailable", "the reply broke off before its end");
    return reply;
  } catch (error) {
    options.signal.throwIfAborted();
    if (deadline.signal.aborted) {
      throw new ModelError("model_timeout", `timed out after ${options.timeoutMs} ms (pdfTimeoutMs)`);
    }
    const failure = transport.failure ?? classify(error);
    throw new ModelError(failure.code, redact(failure.message, [key, ...Object.values(headers)]), failure);
  } finally {
    clearTimeout(timer);
    transport.close();
  }
}

/** Some gateways always stream, and some never do. The reply is paid for, so the SDK reads it as what it is. */
async function readOtherForm(
  provider: Provider,
  model: ModelEndpoint,
  response: Response,
  onText: ModelRequest["onText"],
) {
  const request = { parts: [], prompt: "", onText: onText ? undefined : () => {} };
  const reply = await provider.send(model, request, { fetch: async () => response, base64: () => "" });
  onText?.(reply.text);
  return reply;
}

function fitSchema(request: ModelRequest, provider: Provider): ModelRequest {
  if (!request.schema || provider.enforces(request.schema)) return request;
  const demand = `Answer with JSON alone, matching this JSON Schema:\n${JSON.stringify(request.schema)}`;
  return { ...request, schema: undefined, prompt: `${request.prompt}\n\n${demand}` };
}

/** What is left once the transport has taken HTTP's failures: a reply that cannot be read, or an error event in one. */
function classify(error: unknown): ModelError {
  if (error instanceof ModelError) return error;
  const message = error instanceof Error ? error.message : String(error);
  if (error instanceof SyntaxError || error instanceof TypeError) return malformed(message);
  return new ModelError("model_unavailable", `the reply failed: ${message}`);
}

/** Servers quote the credentials that they reject. Values too short to be secrets would garble the message. */
function redact(message: string, values: (string | undefined)[]): string {
  const secrets = values.flatMap((value) => value?.split(" ") ?? []).filter((secret) => secret.length >= 6);
  const line = secrets.reduce((text, secret) => text.replaceAll(secret, "[redacted]"), message).replace(/\s+/g, " ");
  return line.length > maxMessageChars ? `${line.slice(0, maxMessageChars)}…` : line;
}
