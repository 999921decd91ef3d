import type { Model } from "../../../models/model.js";
import type { Overflow } from "../../../providers/errors.js";
import type { ModelReply } from "../../../providers/types.js";
import type { RequestSize } from "./size.js";

/** What a request can still take. */
export type Room = {
  tokens: number;
  /** With almost nothing left for the answer. For when the alternative is to send no page at all. */
  maxTokens: number;
  /** The whole context, or Infinity while that is not known. */
  contextTokens: number;
  costOf(size: RequestSize): number;
};

/** One request as it was sent. `contextTokens` is the context that it had. */
export type Plan = { size: RequestSize; contextTokens: number; maxTokens?: number };

/** Kept free for the answer, unless the model has an output limit or a quarter of the context is less. */
const defaultAnswerTokens = 4096;
const minAnswerTokens = 128;
/** Ollama's default. Sizes double from here, since each new one makes it load the model again. */
const minAskedTokens = 4096;
/** What is left of a request after an overflow that came with no figures. */
const shrinkFactor = 0.65;
/** How far an estimate may be out before that is put down to the tokenizer. */
const estimateMargin = 1.05;
/** A server that cuts a prompt, or stops an answer, at its context keeps this many tokens spare at most. */
const edgeTokens = 8;
/** Less than this fits the smallest context in use, so a low count for it means nothing from a server that has not yet cut. */
const minCutBytes = 4000;
const minContextTokens = 1000;

/** What one call knows of a model's context, and of how the model counts. It learns from each reply and refusal. */
export class ContextBudget {
  #contextTokens: number;
  #askedTokens = minAskedTokens;
  #textScale = 1;
  #imageScale = 1;
  #hasCut = false;

  constructor(private readonly model: Model) {
    this.#contextTokens = model.contextTokens ?? Number.POSITIVE_INFINITY;
  }

  readonly costOf = ({ textTokens, imageTokens }: RequestSize) =>
    textTokens * this.#textScale + imageTokens * this.#imageScale;

  roomAfter(used: RequestSize): Room {
    const free = this.#contextTokens - this.costOf(used);
    const { costOf } = this;
    const maxTokens = free - Math.min(minAnswerTokens, this.#answerTokens);
    return { tokens: free - this.#answerTokens, maxTokens, contextTokens: Math.floor(this.#contextTokens), costOf };
  }

  plan(size: RequestSize): Plan {
    const cost = this.costOf(size);
    while (this.#askedTokens < cost + Math.min(this.#answerTokens, defaultAnswerTokens)) this.#askedTokens *= 2;
    const asked = this.model.api === "ollama" ? this.#askedTokens : Number.POSITIVE_INFINITY;
    // Several servers refuse an output limit that does not fit beside the input.
    const outputRoom = Math.floor(Math.max(this.#contextTokens - cost * estimateMargin, minAnswerTokens));
    const maxTokens = this.model.maxTokens && Math.min(this.model.maxTokens, outputRoom);
    return { size, contextTokens: Math.floor(Math.min(asked, this.#contextTokens)), maxTokens };
  }

  /** Learns from a reply's counts. Returns the overflow that they betray, if any. */
  judge(
    { size, contextTokens }: Plan,
    { usage: { inputTokens, outputTokens }, ending }: ModelReply,
  ): Overflow | undefined {
    if (inputTokens === 0) return undefined;
    if ((this.#hasCut || size.bytes >= minCutBytes) && this.#wasCut(size, contextTokens, inputTokens)) {
      this.#hasCut = true;
      const revealsContext = inputTokens >= minContextTokens && !isAtEdge(inputTokens, contextTokens);
      return revealsContext ? { contextTokens: inputTokens } : {};
    }
    const seemedToFit = this.roomAfter(size).tokens >= 0;
    // Some models bill an image as far more than the context that it takes.
    if (size.imageTokens === 0) this.#calibrate(size, inputTokens);
    const ranOutOfRoom = ending === "truncated" && isAtEdge(inputTokens + outputTokens, contextTokens);
    const canMakeRoom =
      contextTokens < Math.floor(this.#contextTokens) || (seemedToFit && this.roomAfter(size).tokens < 0);
    return ranOutOfRoom && canMakeRoom ? { inputTokens } : undefined;
  }

  /** After this, the same request does not fit, or it goes with a larger context or a lower output limit. */
  learn({ size, contextTokens: had }: Plan, { contextTokens, inputTokens, cause }: Overflow): void {
    const before = Math.floor(this.#contextTokens);
    if (inputTokens) this.#calibrate(size, inputTokens);
    const wasOnlyTheAnswer = inputTokens !== undefined && inputTokens < had && this.roomAfter(size).tokens < 0;
    // Another request may have taught as much since this one was sent.
    if (had > before) return;
    if (cause === "memory" && Number.isFinite(had)) this.#contextTokens = had / 2;
    else if (contextTokens && contextTokens < before) this.#contextTokens = contextTokens;
    else if (this.model.api === "ollama" && had < before) this.#askedTokens = Math.max(this.#askedTokens, had * 2);
    else if (!wasOnlyTheAnswer) this.#ruleOut(size);
  }

  /** Raises the estimate of tokens as far as it can go, and then lowers the stated size of the context. */
  #ruleOut(size: RequestSize): void {
    const stillFits = () => this.roomAfter(size).maxTokens >= 0;
    if (stillFits() && Number.isFinite(this.#contextTokens)) this.#calibrate(size, this.#contextTokens / shrinkFactor);
    if (stillFits()) this.#contextTokens = this.costOf(size) * shrinkFactor;
  }

  get #answerTokens(): number {
    return Math.min(this.model.maxTokens ?? defaultAnswerTokens, this.#contextTokens / 4);
  }

  #wasCut(size: RequestSize, contextTokens: number, inputTokens: number): boolean {
    if (inputTokens < size.minTokens || isAtEdge(inputTokens, contextTokens)) return true;
    // A context that nobody has stated is nearly always a power of two.
    const usualContext = 2 ** Math.round(Math.log2(inputTokens));
    const isUnknown = !this.model.isAtVendor && !Number.isFinite(contextTokens);
    return isUnknown && inputTokens >= minContextTokens && isAtEdge(inputTokens, usualContext, 1);
  }

  /** Only ever raises the estimate: of the text as far as a token a byte, and of the images with what remains. */
  #calibrate(size: RequestSize, tokens: number): void {
    const excess = () => tokens - this.costOf(size);
    if (excess() <= 0) return;
    const scale = (this.#textScale + excess() / size.textTokens) * estimateMargin;
    this.#textScale = Math.max(this.#textScale, Math.min(scale, (size.bytes / size.textTokens) * estimateMargin));
    if (excess() > 0 && size.imageTokens > 0) this.#imageScale += excess() / size.imageTokens;
  }
}

const isAtEdge = (tokens: number, contextTokens: number, spare = edgeTokens) =>
  tokens <= contextTokens && tokens >= contextTokens - spare;
