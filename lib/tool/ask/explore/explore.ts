import { nameOf } from "../../../models/model.js";
import { ModelError } from "../../../providers/errors.js";
import type { ModelReply, ModelRequest, Round } from "../../../providers/types.js";
import { mark } from "../../prompt/marks.js";
import { textPart } from "../../prompt/parts.js";
import type { ExploreStep } from "../../types.js";
import { noRoom } from "../context/fit.js";
import type { Draft } from "../draft.js";
import type { ModelLink, Try } from "../model-link.js";
import { type Answer, accept, askOnce, Drafter, type ModelQuestion } from "../question.js";
import type { Sources } from "../sources.js";
import { allSeen } from "./seen.js";
import { minReplyTokens, runCalls, type ToolOutcome, toolDefinitions } from "./toolbox.js";

export type ExploredAnswer = Answer & { steps?: ExploreStep[] };

type ExploredRound = { reply: ModelReply; results: ToolOutcome[] };

/** Of the context, for the pages that are sent first. The rest is for those that the model asks for. */
const firstShare = 0.4;
/** A model says a sentence or two before it calls a tool. More than this is taken to be its answer, and streamed. */
const maxPreambleChars = 400;

const instruction = (maxSteps: number) =>
  mark(
    `If the pages above are not enough, search and read the PDFs with the tools, for up to ${maxSteps} rounds. ` +
      "Then answer the request below, giving the page numbers that the answer rests on.",
  );
const lastCall = textPart(mark("No more tools can be called. Answer now, and say what you could not check."));

/** Lets one model read the PDFs with tools before it answers. One that cannot is asked in the ordinary way. */
export async function explore(link: ModelLink, sources: Sources, question: ModelQuestion): Promise<ExploredAnswer> {
  let obstacle = "it takes no tools";
  if (link.model.tools !== false) {
    try {
      return await new Exploration(link, sources, question).run();
    } catch (error) {
      if (!(error instanceof ModelError) || !(error.refusesTools || error.code === "context_exceeded")) throw error;
      obstacle = error.refusesTools ? `it refused the tools (${error.message})` : "its context window is too small";
    }
  }
  const answer = await askOnce(link, question);
  const note = `${nameOf(link.model)} could not explore, and was asked once: ${obstacle}.`;
  return { ...answer, draft: { ...answer.draft, notes: [note, ...answer.draft.notes] }, steps: [] };
}

class Exploration {
  readonly #drafter: Drafter;
  readonly #bare: ModelRequest;
  /** The first message, and the rounds that the server has accepted. Neither may change after that. */
  #draft?: Draft;
  #rounds: ExploredRound[] = [];
  /** The reply whose calls are being answered. */
  #asking?: ModelReply;
  /** Their results, which are made again if the server refuses them. */
  #results?: ToolOutcome[];
  #imagesAreRefused = false;
  /** `forbidden`: they are declared, but may not be called. `gone`: for a server that ignores that, or refuses it. */
  #tools: "offered" | "forbidden" | "gone" = "offered";

  constructor(
    private readonly link: ModelLink,
    private readonly sources: Sources,
    private readonly question: ModelQuestion,
  ) {
    this.#drafter = new Drafter(link, question);
    const prompt = `${instruction(sources.limits.maxSteps)}\n${question.prompt}`;
    this.#bare = { parts: [], prompt, schema: question.schema?.schema, tools: toolDefinitions() };
  }

  async run(): Promise<ExploredAnswer> {
    for (;;) {
      const answer = await this.link.run(() => this.#prepare());
      if (answer) return answer;
    }
  }

  async #prepare(): Promise<Try<ExploredAnswer | undefined>> {
    const draft = this.#draft ?? (await this.#firstDraft());
    const rounds = await this.#roundsAfter(draft);
    const room = this.link.roomIn({ ...this.#bare, parts: draft.parts, rounds });
    if (room.maxTokens < 0 || (rounds.length === 0 && room.tokens < minReplyTokens))
      throw noRoom(room, "no tool's result fits");
    const isAtLimit = rounds.length >= this.sources.limits.maxSteps || room.tokens < minReplyTokens;
    const mustAnswer = isAtLimit || this.#tools !== "offered";
    const held = this.question.stream?.beginHeld(mustAnswer ? 0 : maxPreambleChars);
    return {
      request: { ...this.#requestFor(draft, rounds, mustAnswer), onText: held?.write },
      accept: async (reply) => {
        if (reply.calls?.length && reply.ending === "complete") {
          if (mustAnswer) throw new ModelError("empty_reply", "the model called a tool in place of answering");
          held?.end(false);
          [this.#draft, this.#rounds, this.#asking, this.#results] = [draft, rounds, reply, undefined];
          return undefined;
        }
        const accepted = await accept(reply, this.question.schema);
        held?.end(true);
        return { ...accepted, ...this.#account(draft, rounds, isAtLimit) };
      },
      recover: (error) => this.#recover(error, draft, mustAnswer),
    };
  }

  #requestFor({ parts }: Draft, rounds: Round[], mustAnswer: boolean): ModelRequest {
    if (this.#tools !== "gone")
      return { ...this.#bare, parts, rounds: mustAnswer ? withLastCall(rounds) : rounds, mustAnswer };
    const results = rounds.flatMap((round) => round.results.flatMap((result) => result.parts));
    return { parts: [...parts, ...results], prompt: this.question.prompt, schema: this.#bare.schema };
  }

  async #firstDraft(): Promise<Draft> {
    const room = this.link.roomIn(this.#bare);
    return (await this.#drafter.material())({ ...room, tokens: room.tokens * firstShare });
  }

  async #roundsAfter({ parts }: Draft): Promise<ExploredRound[]> {
    const reply = this.#asking;
    if (!reply) return [];
    const rounds = [...this.#rounds, { reply, results: [] }];
    this.#results ??= await runCalls(this.sources, reply.calls ?? [], {
      earlier: this.#rounds.flatMap(({ results }) => results),
      room: this.link.roomIn({ ...this.#bare, parts: [...parts, lastCall], rounds }),
      vision: this.link.model.vision && this.sources.args.images !== false && !this.#imagesAreRefused,
    });
    return [...this.#rounds, { reply, results: this.#results }];
  }

  async #recover(error: ModelError, draft: Draft, hadToAnswer: boolean): Promise<boolean> {
    // Output is held to the schema only in a request that allows no tools.
    if ((error.code === "invalid_json" || error.code === "empty_reply") && !hadToAnswer) {
      this.#tools = "forbidden";
      return true;
    }
    if ((error.code === "empty_reply" || error.refusesTools) && hadToAnswer && this.#tools !== "gone") {
      this.#tools = "gone";
      return true;
    }
    const hasImages = this.#results?.some(({ parts }) => parts.some((part) => part.type === "image"));
    const isRecovered = this.#asking
      ? Boolean(hasImages && error.refusesImages)
      : await this.#drafter.recover(draft, error);
    this.#imagesAreRefused ||= isRecovered;
    if (isRecovered || error.code === "context_exceeded") this.#results = undefined;
    return isRecovered;
  }

  #account(draft: Draft, rounds: ExploredRound[], isAtLimit: boolean) {
    const outcomes = rounds.flatMap(({ results }) => results);
    const { maxSteps } = this.sources.limits;
    const limit =
      rounds.length >= maxSteps ? `its limit of ${maxSteps} rounds (pdfMaxSteps)` : "the end of its context window";
    const notes = isAtLimit ? [`The model had to answer when it reached ${limit}.`, ...draft.notes] : draft.notes;
    return {
      model: this.link.model,
      draft: { ...draft, notes, readings: draft.readings.map((reading) => allSeen(reading, outcomes)) },
      steps: rounds.flatMap(({ results }, index) => results.map(({ step }) => ({ round: index + 1, ...step }))),
    };
  }
}

const withLastCall = (rounds: Round[]): Round[] =>
  rounds.map(({ reply, results }, index) => {
    const last = index === rounds.length - 1 ? results.at(-1) : undefined;
    return { reply, results: last ? results.with(-1, { ...last, parts: [...last.parts, lastCall] }) : results };
  });
