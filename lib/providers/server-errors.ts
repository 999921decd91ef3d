// Reads what servers say when they fail. Few give a code for the cause, so their words are matched.
import { type FailureFacts, ModelError, type ModelErrorCode, type Overflow } from "./errors.js";

/** Of an error's body. No explanation is longer. */
const maxErrorChars = 8000;

const tooLong = [
  /context[ _-](length|size|window|limit)/i,
  /(prompt|input) is too long/i,
  /input token count.{0,40}exceeds/i,
  /maximum (model|prompt) length/i,
  /input tokens exceed/i,
];

const contextCounts = [
  /n_ctx"?: ?(\d+)/,
  /(?:context|model|prompt) (?:length|size|window) (?:is |of )?(?:only )?\(?(\d+)/i,
  /(?:tokens allowed \(?|configured limit of |\d (?:tokens )?> )(\d+)/,
];

const inputCounts = [
  /(?:n_prompt_tokens"?: ?|request \(|resulted in |too long: |token count \(|context limit: )(\d+)/,
  /(\d+) (?:input tokens|in the messages|of text input)/,
];

function overflowIn(text: string): Overflow | undefined {
  // llama.cpp's requests share one cache.
  if (/Context size has been exceeded/i.test(text)) return { cause: "sharing" };
  if (/requires more system memory/i.test(text)) return { cause: "memory" };
  if (!tooLong.some((pattern) => pattern.test(text))) return undefined;
  const plain = text.replace(/(\d),(?=\d{3}\b)/g, "$1").replaceAll("\\", "");
  const count = (patterns: RegExp[]) => patterns.map((pattern) => Number(pattern.exec(plain)?.[1])).find(Boolean);
  return { contextTokens: count(contextCounts), inputTokens: count(inputCounts) };
}

function codeOf(status: number, body: string): ModelErrorCode {
  // Gemini reports a bad key as a 400, and OpenAI an empty account as a 429 that no wait cures.
  if ([401, 402, 403].includes(status) || /API_KEY_INVALID|insufficient_quota/.test(body)) return "model_auth";
  if (status === 429) return "model_rate_limit";
  return status === 408 || status === 409 || status >= 500 ? "model_unavailable" : "model_rejected";
}

/** A failure that a server reported. One in the middle of a stream has no status. */
export function serverError(message: string, body: string, facts: FailureFacts = {}): ModelError {
  const text = `${message.slice(0, maxErrorChars)} ${body.slice(0, maxErrorChars)}`;
  const code = codeOf(facts.status ?? 500, text);
  const overflow = code === "model_auth" || code === "model_rate_limit" ? undefined : overflowIn(text);
  // Gemini gives the wait in the body.
  const waitSeconds = /"retryDelay":\s*"(\d+(?:\.\d+)?)s"/.exec(text)?.[1];
  const retryAfterMs = facts.retryAfterMs ?? (waitSeconds ? Number(waitSeconds) * 1000 : undefined);
  return new ModelError(overflow ? "context_exceeded" : code, message, { ...facts, retryAfterMs, overflow });
}
