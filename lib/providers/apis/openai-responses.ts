import type { OpenAI } from "openai";
import { ModelError, malformed } from "../errors.js";
import { endingOf, imagesAfter, textIn } from "../parts.js";
import { serverError } from "../server-errors.js";
import type { ModelEndpoint, ModelReply, ModelRequest, Part, Provider, Round, Wire } from "../types.js";
import { clientFor, dataUrlOf, formatOf, openAiRules } from "./openai.js";

type Item = OpenAI.Responses.ResponseInputItem;

export const responses: Provider = {
  ...openAiRules,

  async send(model, request, wire) {
    const client = await clientFor(model, wire);
    const body = bodyOf(model, request, wire);
    if (!request.onText) return replyOf(await client.responses.create(body));
    for await (const event of await client.responses.create({ ...body, stream: true })) {
      if (event.type === "response.output_text.delta") request.onText(event.delta);
      if (event.type === "error") throw failureOf(event);
      if ("response" in event && /completed|incomplete|failed/.test(event.type)) return replyOf(event.response);
    }
    throw new ModelError("model_unavailable", "the reply broke off before its end");
  },
};

function bodyOf(model: ModelEndpoint, request: ModelRequest, wire: Wire) {
  const { parts, prompt, schema, tools, rounds = [], mustAnswer } = request;
  return {
    model: model.id,
    input: [
      userMessage([...parts, { type: "text", text: prompt }], wire),
      ...rounds.flatMap((round) => itemsOf(round, wire)),
    ],
    max_output_tokens: model.maxTokens,
    store: false,
    // Tools are strict here unless told otherwise, and strict mode has no optional arguments.
    tools: tools?.map((tool) => ({ type: "function", ...tool, strict: false })),
    ...(tools && mustAnswer && { tool_choice: "none" }),
    ...(schema && { text: { format: { type: "json_schema", ...formatOf(schema) } } }),
  } satisfies OpenAI.Responses.ResponseCreateParams;
}

function userMessage(parts: Part[], wire: Wire): Item {
  const convert = (part: Part): OpenAI.Responses.ResponseInputContent => {
    if (part.type === "text") return { type: "input_text", text: part.text };
    const url = dataUrlOf(part, wire);
    if (part.type === "pdf") return { type: "input_file", filename: part.name, file_data: url };
    return { type: "input_image", image_url: url, detail: "high" };
  };
  return { role: "user", content: parts.map(convert) };
}

function itemsOf(round: Round, wire: Wire): Item[] {
  const images = imagesAfter(round);
  return [
    ...(round.reply.turn as Item[]),
    ...round.results.map(
      ({ call, parts }): Item => ({ type: "function_call_output", call_id: call.id ?? "", output: textIn(parts) }),
    ),
    ...(images.length > 0 ? [userMessage(images, wire)] : []),
  ];
}

const failureOf = ({ message, code }: { message: string; code: string | null }) =>
  serverError(`the server reported an error: ${message}`, String(code));

function replyOf({ output, status, error, incomplete_details, usage }: OpenAI.Responses.Response): ModelReply {
  if (error) throw failureOf(error);
  if (!Array.isArray(output)) throw malformed("it has no output");
  const parts = output.flatMap((item) => (item.type === "message" ? item.content : []));
  const refusal = parts.find((part) => part.type === "refusal")?.refusal;
  return {
    text: parts.map((part) => (part.type === "output_text" ? part.text : "")).join(""),
    ...(refusal
      ? { ending: "refused", reason: refusal }
      : endingOf(incomplete_details?.reason ?? status ?? "completed")),
    usage: {
      inputTokens: usage?.input_tokens ?? 0,
      outputTokens: usage?.output_tokens ?? 0,
      cachedInputTokens: usage?.input_tokens_details?.cached_tokens ?? 0,
    },
    calls: output
      .filter((item) => item.type === "function_call")
      .map(({ call_id, name, arguments: input }) => ({ id: call_id, name, input })),
    // Nothing is stored, so reasoning can go back only with its encrypted content.
    turn: output.filter((item) => item.type !== "reasoning" || item.encrypted_content),
  };
}
