import type { Model } from "../../models/model.js";
import { ModelError } from "../../providers/errors.js";
import type { ModelReply } from "../../providers/types.js";
import type { AnswerStream } from "./answer-stream.js";
import type { Draft, Material } from "./draft.js";
import type { ModelLink } from "./model-link.js";
import type { AnswerSchema } from "./schema/answer-schema.js";

export type ModelQuestion = {
  material(model: Model): Material | Promise<Material>;
  prompt: string;
  schema?: AnswerSchema;
  stream?: AnswerStream;
};

export type Answer = { model: Model; draft: Draft; reply: ModelReply; json?: unknown };

/** Follows a question's material through a model's refusals of it. */
export class Drafter {
  #current?: { model: Model; material: Material };

  constructor(
    private readonly link: ModelLink,
    private readonly question: ModelQuestion,
  ) {}

  async material(): Promise<Material> {
    const { model } = this.link;
    if (this.#current?.model !== model) this.#current = { model, material: await this.question.material(model) };
    return this.#current.material;
  }

  async recover(draft: Draft, refusal: ModelError): Promise<boolean> {
    const material = await draft.plainer?.(refusal);
    if (material) this.#current = { model: this.link.model, material };
    return Boolean(material);
  }
}

/** Asks one model, with as much of the material as its context holds. */
export function askOnce(link: ModelLink, question: ModelQuestion): Promise<Answer> {
  const { prompt, schema, stream } = question;
  const drafter = new Drafter(link, question);
  const bare = { parts: [], prompt, schema: schema?.schema };
  return link.run(async () => {
    const draft = (await drafter.material())(link.roomIn(bare));
    return {
      request: { ...bare, parts: draft.parts, onText: stream?.begin() },
      accept: async (reply) => ({ model: link.model, draft, ...(await accept(reply, schema)) }),
      recover: (error) => drafter.recover(draft, error),
    };
  });
}

export const causeOfCut = ({ reason }: ModelReply) =>
  reason ? `was stopped by its server (${reason})` : "was cut off at its output limit (pdfMaxTokens)";

export async function accept(reply: ModelReply, schema?: AnswerSchema): Promise<Pick<Answer, "reply" | "json">> {
  const text = reply.text.trim();
  const cut = reply.ending === "truncated" ? `: it ${causeOfCut(reply)}` : "";
  if (reply.ending === "refused") {
    throw new ModelError("refused", `the model refused to answer${reply.reason ? ` (${reply.reason})` : ""}`);
  }
  if (!text) throw new ModelError("empty_reply", `the model returned no text${cut}`);
  if (schema && cut) throw new ModelError("invalid_json", `the model's JSON is cut off${cut}`);
  return { reply: { ...reply, text }, ...(schema && { json: await schema.parse(text) }) };
}
