export type ModelErrorCode =
  | "model_auth"
  | "model_rate_limit"
  | "model_unavailable"
  | "model_rejected"
  | "model_timeout"
  | "malformed_reply"
  | "empty_reply"
  | "refused"
  | "invalid_json"
  | "native_unsupported"
  | "no_text"
  | "no_model";

type HttpFacts = { status?: number; retryAfterMs?: number };

/** One model's failure, after which another model may succeed. It holds nothing of the request. */
export class ModelError extends Error {
  override readonly name = "ModelError";
  readonly status?: number;
  readonly retryAfterMs?: number;

  constructor(
    readonly code: ModelErrorCode,
    message: string,
    facts: HttpFacts = {},
  ) {
    super(message);
    this.status = facts.status;
    this.retryAfterMs = facts.retryAfterMs;
  }

  /** No API has a code for this. llama.cpp and Ollama say it with a 500, and OpenRouter with a 404. */
  get refusesImages(): boolean {
    if (this.status === 404 || this.status === 500) return /\bimage|multi-?modal/i.test(this.message);
    return this.status === 413 || (this.code === "model_rejected" && /image|vision|multi-?modal/i.test(this.message));
  }

  /** A provider's real limits on PDFs can be lower than the ones we know. */
  get refusesPdf(): boolean {
    const saysSo = /\bPDF\b|\bpages\b|too long|token count/i.test(this.message);
    return this.status === 413 || (this.status === 400 && this.code === "model_rejected" && saysSo);
  }
}

export function codeOfStatus(status: number, body: string): ModelErrorCode {
  // Gemini reports a bad key as a 400.
  if ([401, 402, 403].includes(status) || body.includes("API_KEY_INVALID")) return "model_auth";
  if (status === 429) return "model_rate_limit";
  return status === 408 || status === 409 || status >= 500 ? "model_unavailable" : "model_rejected";
}

export const malformed = (what: string) => new ModelError("malformed_reply", `the reply is malformed: ${what}`);
