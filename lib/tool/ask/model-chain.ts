import { isUsable, type Model, nameOf, type UnusableModel } from "../../models/model.js";
import { ModelError } from "../../providers/errors.js";
import type { Usage } from "../../providers/types.js";
import { PdfToolError } from "../errors.js";
import type { Attempt } from "../types.js";
import { type LinkOptions, ModelLink, waitToRetry } from "./model-link.js";
import { type Answer, askOnce, type ModelQuestion } from "./question.js";

export type ModelChainOptions = Pick<LinkOptions, "servers" | "limits" | "signal"> & { subject: string };

/** The models of one call. Asks each in turn, and keeps the record of failures and tokens. */
export class ModelChain {
  readonly attempts: Attempt[] = [];
  readonly usage: Usage = { inputTokens: 0, outputTokens: 0, cachedInputTokens: 0 };
  /** By provider: a key that failed is not tried again. */
  readonly #badKeys = new Map<string, ModelError>();
  readonly #links = new Map<Model, ModelLink>();

  constructor(
    private readonly models: (Model | UnusableModel)[],
    private readonly options: ModelChainOptions,
  ) {}

  ask(question: ModelQuestion): Promise<Answer> {
    return this.firstAnswer((link) => askOnce(link, question));
  }

  /** Only a ModelError moves on to the next model. Anything else is about the input or the caller, and ends the call. */
  async firstAnswer<Result>(ask: (link: ModelLink) => Promise<Result>): Promise<Result> {
    const failures: { name: string; error: ModelError }[] = [];
    for (const model of this.models) {
      try {
        if (!isUsable(model)) throw new ModelError("no_model", model.problem);
        const badKey = this.#badKeys.get(model.provider);
        if (badKey) throw badKey;
        return await ask(await this.#linkTo(model));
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

  async hasVision(): Promise<boolean> {
    for (const model of this.models.filter(isUsable).filter(({ vision }) => vision)) {
      // A server that cannot be reached fails again when it is asked.
      const link = await this.#linkTo(model).catch(() => undefined);
      if (link?.model.vision ?? true) return true;
    }
    return false;
  }

  async #linkTo(model: Model): Promise<ModelLink> {
    const known = this.#links.get(model);
    if (known) return known;
    const options = { ...this.options, usage: this.usage, isLast: model === this.models.at(-1) };
    for (let retry = 0; ; retry++) {
      const served = await options.servers
        .describe(model, options.signal)
        .catch((error) => waitToRetry(error, retry, options));
      if (!served) continue;
      const link = this.#links.get(model) ?? new ModelLink(served, options);
      this.#links.set(model, link);
      return link;
    }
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
