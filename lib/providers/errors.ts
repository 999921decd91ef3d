export type ModelErrorCode =
  | "model_auth"
  | "model_rate_limit"
  | "model_unavailable"
  | "model_rejected"
  | "model_timeout"
  | "context_exceeded"
  | "malformed_reply"
  | "empty_reply"
  | "refused"
  | "invalid_json"
  | "native_unsupported"
  | "no_text"
  | "no_model";

/** What is known of a request that was too long. */
export type Overflow = {
  contextTokens?: number;
  inputTokens?: number;
  /** `sharing`: other requests may have taken the room. `memory`: the server cannot afford the context asked for. */
  cause?: "sharing" | "memory";
};

export type FailureFacts = { status?: number; retryAfterMs?: number; overflow?: Overflow };

/** One model's failure, after which another model may succeed. It holds nothing of the request. */
export class ModelError extends Error {
  override readonly name = "ModelError";
  readonly status?: number;
  readonly retryAfterMs?: number;
  readonly overflow?: Overflow;

  constructor(
    readonly code: ModelErrorCode,
    message: string,
    facts: FailureFacts = {},
  ) {
    super(message);
    this.status = facts.status;
    this.retryAfterMs = facts.retryAfterMs;
    this.overflow = facts.overflow;
  }

  /** No API has a code for this. llama.cpp and Ollama say it with a 500, and OpenRouter with a 404. */
  get refusesImages(): boolean {
    const subject = this.status === 404 || this.status === 500 ? /\bimage|multi-?modal/i : /image|vision|multi-?modal/i;
    return this.status === 413 || this.#refuses(subject);
  }

  /** A provider's real limits on PDFs can be lower than the ones we know. */
  get refusesPdf(): boolean {
    const saysSo =
      this.status === 400 && this.#refuses(/\bPDF\b|\bpages\b|too long|token count|\b(input_)?file(?![a-z])/i);
    return this.status === 413 || this.code === "context_exceeded" || saysSo;
  }

  get refusesSchema(): boolean {
    return this.#refuses(/schema|grammar|response.?(format|mime)|output_config|text\.format|structured output|guided/i);
  }

  get refusesTools(): boolean {
    return this.#refuses(/\btools?(\b|_choice)|function.?(call|declaration)/i);
  }

  get refusesMaxTokensField(): boolean {
    return this.#refuses(/max_completion_tokens/) && this.#refuses(/unsupported|not supported|unrecognized|unknown/i);
  }

  #refuses(subject: RegExp): boolean {
    return (this.code === "model_rejected" || this.status === 500) && subject.test(this.message);
  }
}

export const malformed = (what: string) => new ModelError("malformed_reply", `the reply is malformed: ${what}`);
