import { channel } from "node:diagnostics_channel";
import { setTimeout as sleep } from "node:timers/promises";
import type { Limits } from "../../models/limits.js";
import type { Model } from "../../models/model.js";
import type { ServedModel, Servers } from "../../models/servers.js";
import { ModelError } from "../../providers/errors.js";
import type { ModelReply, ModelRequest, Usage } from "../../providers/types.js";
import type { AttemptEvent } from "../types.js";
import { ContextBudget, type Plan, type Room } from "./context/budget.js";
import { sizeOfRequest } from "./context/size.js";

/** One try at a request. */
export type Try<Result> = {
  request: ModelRequest;
  /** Throws a ModelError if the reply will not do. */
  accept(reply: ModelReply): Promise<Result>;
  /** Says whether the next try will be different enough to get past this failure. */
  recover?(error: ModelError): Promise<boolean> | boolean;
};

export type LinkOptions = {
  servers: Servers;
  limits: Limits;
  signal: AbortSignal;
  /** Each reply adds to it. */
  usage: Usage;
  /** No other model is left to ask. */
  isLast: boolean;
};

const attemptChannel = channel("pdf-pincer:attempt");
const firstBackoffMs = 250;
/** Each takes off a third or more, so this goes from the largest request to less than a page. */
const maxOverflows = 16;

/** One model for the length of a call: its requests, their retries, and what they show of its context. */
export class ModelLink {
  #served: ServedModel;
  #budget: ContextBudget;
  /** What the server's refusals have shown that it needs. */
  readonly #adaptations: Partial<Model> = {};
  #ollamaCheck?: Promise<void>;

  constructor(
    served: ServedModel,
    private readonly options: LinkOptions,
  ) {
    this.#served = served;
    this.#budget = new ContextBudget(served.model);
  }

  /** Another object once the server turns out to be Ollama. */
  get model(): Model {
    return this.#served.model;
  }

  /** For what is yet to be added to a request. */
  roomIn(request: ModelRequest): Room {
    return this.#budget.roomAfter(sizeOfRequest(request));
  }

  /** `prepare` is called for each try, and must keep within `roomIn`, which shrinks with each overflow. */
  async run<Result>(prepare: () => Promise<Try<Result>>): Promise<Result> {
    const overflows: ModelError[] = [];
    for (let retry = 0; ; ) {
      const next = await prepare().catch((error) => Promise.reject(withLastWords(error, overflows.at(-1))));
      const adaptations = { ...this.#adaptations };
      try {
        return await this.#try(next, retry);
      } catch (error) {
        if (!(error instanceof ModelError)) throw error;
        if (this.#adapt(error, next.request, adaptations) || (await next.recover?.(error))) continue;
        if (error.code !== "context_exceeded") await waitToRetry(error, retry++, this.options);
        else if (overflows.push(error) > maxOverflows) throw error;
      }
    }
  }

  /** `before` is what the failed request was sent with: another may have adapted since. */
  #adapt(error: ModelError, { schema }: ModelRequest, before: Partial<Model>): boolean {
    if (error.refusesMaxTokensField && !before.maxTokensField) {
      const wasOld = this.model.maxTokensField === "max_tokens";
      this.#adaptations.maxTokensField = wasOld ? "max_completion_tokens" : "max_tokens";
      return true;
    }
    if (!schema || !error.refusesSchema || before.schemaSupport) return false;
    this.#adaptations.schemaSupport = "prompt";
    return true;
  }

  async #try<Result>({ request, accept }: Try<Result>, retry: number): Promise<Result> {
    const { model } = this;
    const started = performance.now();
    const native = request.parts.some((part) => part.type === "pdf");
    const event = { provider: model.provider, model: model.id, native, retry };
    const publish = (end: Pick<AttemptEvent, "outcome" | "status" | "usage">) =>
      attemptChannel.publish({ ...event, ...end, durationMs: performance.now() - started } satisfies AttemptEvent);
    const budget = this.#budget;
    const plan = budget.plan(sizeOfRequest(request));
    let usage: Usage | undefined;
    try {
      const reply = await this.#send(request, plan);
      usage = reply.usage;
      for (const key of Object.keys(usage) as (keyof Usage)[]) this.options.usage[key] += usage[key];
      if (reply.isFromOllama) await this.#moveToOllamaApi();
      const overflow = native ? undefined : budget.judge(plan, reply);
      if (overflow || this.model !== model) {
        throw new ModelError("context_exceeded", "the server did not have room for the whole request", { overflow });
      }
      const result = await accept(reply);
      publish({ outcome: "ok", usage });
      return result;
    } catch (error) {
      const failure = error instanceof ModelError ? error : undefined;
      // Nothing can be learnt from a whole PDF, whose size we do not know.
      if (failure?.overflow && !native) budget.learn(plan, failure.overflow);
      publish({ outcome: failure?.code ?? "aborted", status: failure?.status, usage });
      throw error;
    }
  }

  async #send(request: ModelRequest, plan: Plan): Promise<ModelReply> {
    const { servers, signal } = this.options;
    const { model, queue } = this.#served;
    const endpoint = { ...model, ...this.#adaptations, maxTokens: plan.maxTokens };
    const isAlone = queue.concurrency === 1;
    try {
      return await queue(() => servers.send(endpoint, { ...request, contextTokens: plan.contextTokens }, signal));
    } catch (error) {
      if (isAlone || !(error instanceof ModelError) || error.overflow?.cause !== "sharing") throw error;
      queue.concurrency = 1;
      throw new ModelError(error.code, error.message, { status: error.status });
    }
  }

  #moveToOllamaApi(): Promise<void> {
    const { servers, signal } = this.options;
    this.#ollamaCheck ??= servers.describe(this.model, signal, true).then((served) => {
      if (served.model.api !== "ollama") return;
      this.#served = served;
      this.#budget = new ContextBudget(served.model);
    });
    return this.#ollamaCheck;
  }
}

/** When nothing is left that fits, what the server said last may name a better remedy. */
function withLastWords(error: unknown, overflow?: ModelError): unknown {
  if (!overflow || !(error instanceof ModelError) || error.code !== "context_exceeded") return error;
  return new ModelError(error.code, `${error.message}, after: ${overflow.message}`, { status: overflow.status });
}

/** Throws the error unless trying again is the best that can be done: the next model is usually the quicker way. */
export async function waitToRetry(
  error: ModelError,
  retry: number,
  { limits, signal, isLast }: LinkOptions,
): Promise<void> {
  const passes = error.code === "model_rate_limit" || error.code === "model_unavailable";
  const backoffMs = Math.min(firstBackoffMs * 2 ** retry * (1 + Math.random()), limits.maxRetryAfterMs);
  const waitMs = error.retryAfterMs ?? (isLast ? backoffMs : Number.POSITIVE_INFINITY);
  if (!passes || retry >= limits.maxRetries || waitMs > limits.maxRetryAfterMs) throw error;
  await sleep(waitMs, undefined, { signal });
}
