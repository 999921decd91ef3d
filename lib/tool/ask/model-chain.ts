import { channel } from "node:diagnostics_channel";
import { setTimeout as sleep } from "node:timers/promises";
import type { Limits } from "../../models/limits.js";
import { isUsable, type Model, nameOf, type UnusableModel } from "../../models/model.js";
import { ModelError } from "../../providers/errors.js";
import type { ModelReply, ModelRequest, Usage } from "../../providers/types.js";
import { PdfToolError } from "../errors.js";
import type { Attempt, AttemptEvent } from "../types.js";
import type { AnswerSchema } from "./answer-schema.js";
import type { Draft } from "./draft.js";

export type Send = (model: Model, request: ModelRequest, signal: AbortSignal) => Promise<ModelReply>;

export type Question = {
  draft(model: Model): Draft | Promise<Draft>;
  prompt: string;
  schema?: AnswerSchema;
  onText?: (text: string) => void;
};

export type Answer = { model: Model; draft: Draft; reply: ModelReply; json?: unknown };

export type ModelChainOptions = { limits: Limits; send: Send; signal: AbortSignal; subject: string };

const attemptChannel = channel("pdf-pincer:attempt");
const firstBackoffMs = 250;
// Text that has been streamed cannot be taken back.
const restartNotice = "\n\n[That answer failed. Starting again.]\n\n";

/** The models of one call. Asks each in turn, and keeps the record of failures and tokens. */
export class ModelChain {
  readonly attempts: Attempt[] = [];
  readonly usage: Usage = { inputTokens: 0, outputTokens: 0, cachedInputTokens: 0 };
  /** By provider: a key that failed is not tried again. */
  readonly #badKeys = new Map<string, ModelError>();
  #hasStreamed = false;

  constructor(
    readonly models: (Model | UnusableModel)[],
    private readonly options: ModelChainOptions,
  ) {}

  /** Only a ModelError moves on to the next model. Anything else is about the input or the caller, and ends the call. */
  async ask(question: Question): Promise<Answer> {
    const failures: { name: string; error: ModelError }[] = [];
    for (const model of this.models) {
      try {
        if (!isUsable(model)) throw new ModelError("no_model", model.problem);
        return await this.#askModel(model, question);
      } catch (error) {
        if (!(error instanceof ModelError)) throw error;
        this.attempts.push({ provider: model.provider, model: model.id, error: error.message });
        failures.push({ name: nameOf(model), error });
        // A 403 can be about one model alone.
        if (error.code === "model_auth" && error.status !== 403) this.#badKeys.set(model.provider, error);
        if (error.code === "refused" && !this.options.limits.fallbackOnRefusal) break;
      }
    }
    throw this.#noAnswer(failures);
  }

  async #askModel(model: Model, question: Question): Promise<Answer> {
    const badKey = this.#badKeys.get(model.provider);
    if (badKey) throw badKey;
    let draft = await question.draft(model);
    for (let retry = 0; ; ) {
      try {
        return await this.#request(model, draft, question, retry);
      } catch (error) {
        if (!(error instanceof ModelError)) throw error;
        const plainer = await draft.plainer?.(error);
        if (plainer) draft = plainer;
        else await this.#waitToRetry(model, error, retry++);
      }
    }
  }

  /** Throws the error unless trying again is the best that can be done: the next model is usually the quicker way. */
  async #waitToRetry(model: Model, error: ModelError, retry: number): Promise<void> {
    const { limits, signal } = this.options;
    const passes = error.code === "model_rate_limit" || error.code === "model_unavailable";
    const backoffMs = Math.min(firstBackoffMs * 2 ** retry * (1 + Math.random()), limits.maxRetryAfterMs);
    const waitMs = error.retryAfterMs ?? (model === this.models.at(-1) ? backoffMs : Number.POSITIVE_INFINITY);
    if (!passes || retry >= limits.maxRetries || waitMs > limits.maxRetryAfterMs) throw error;
    await sleep(waitMs, undefined, { signal });
  }

  async #request(model: Model, draft: Draft, { prompt, schema, onText }: Question, retry: number): Promise<Answer> {
    const { send, signal } = this.options;
    const started = performance.now();
    const event = { provider: model.provider, model: model.id, native: draft.native, retry };
    const publish = (end: Pick<AttemptEvent, "outcome" | "status" | "usage">) =>
      attemptChannel.publish({ ...event, ...end, durationMs: performance.now() - started } satisfies AttemptEvent);
    let usage: Usage | undefined;
    try {
      const request = { parts: draft.parts, prompt, schema: schema?.schema, onText: onText && this.#stream(onText) };
      const reply = await send(model, request, signal);
      usage = reply.usage;
      for (const key of Object.keys(usage) as (keyof Usage)[]) this.usage[key] += usage[key];
      const answer = { model, draft, ...accept(reply, schema) };
      publish({ outcome: "ok", usage });
      return answer;
    } catch (error) {
      const { code, status } = error instanceof ModelError ? error : { code: "aborted", status: undefined };
      publish({ outcome: code, status, usage });
      throw error;
    }
  }

  /** Leaves out a reply's leading white space, as the result does, so that an empty reply streams nothing. */
  #stream(onText: (text: string) => void): (text: string) => void {
    let hasBegun = false;
    return (text) => {
      const piece = hasBegun ? text : text.trimStart();
      if (!piece) return;
      if (!hasBegun && this.#hasStreamed) onText(restartNotice);
      hasBegun = true;
      this.#hasStreamed = true;
      onText(piece);
    };
  }

  #noAnswer(failures: { name: string; error: ModelError }[]): PdfToolError {
    const causes = failures.map(({ name, error }) => `${name}: ${error.message}`).join(" | ");
    const last = failures.at(-1);
    let message = `All PDF models failed (${failures.length}): ${causes}`;
    if (last && failures.length === 1) {
      const { name, error } = last;
      const speaksForItself = error.code === "native_unsupported" || error.code === "no_text";
      message = speaksForItself ? error.message : `PDF model failed (${name}): ${error.message}`;
    }
    const code =
      last && (failures.length === 1 || last.error.code === "refused") ? last.error.code : "all_models_failed";
    const options = { attempts: this.attempts, cause: last?.error };
    return new PdfToolError(code, `${message} [${this.options.subject}]`, options);
  }
}

function accept(reply: ModelReply, schema?: AnswerSchema): Pick<Answer, "reply" | "json"> {
  const text = reply.text.trim();
  const cutOff = "it reached its output limit (pdfMaxTokens)";
  if (reply.ending === "refused") {
    throw new ModelError("refused", `the model refused to answer${reply.reason ? ` (${reply.reason})` : ""}`);
  }
  if (!text) {
    throw new ModelError(
      "empty_reply",
      `the model returned no text${reply.ending === "truncated" ? `: ${cutOff}` : ""}`,
    );
  }
  if (schema && reply.ending === "truncated") throw new ModelError("invalid_json", `the JSON is cut off: ${cutOff}`);
  return { reply: { ...reply, text }, ...(schema && { json: schema.parse(text) }) };
}
