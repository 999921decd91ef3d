import type { OpenAI } from "openai";
import { ModelError, malformed } from "../errors.js";
import { endingOf, imagesAfter, textIn } from "../parts.js";
import type { ModelEndpoint, ModelReply, ModelRequest, Part, Provider, Round, Wire } from "../types.js";
import { clientFor, dataUrlOf, formatOf, openAiRules } from "./openai.js";

type ChatCall = OpenAI.ChatCompletionMessageFunctionToolCall;

/** Reasoning models behind compatible servers want their reasoning back, each under its own name. */
type Message = {
  content?: unknown;
  refusal?: string | null;
  tool_calls?: ChatCall[] | null;
  reasoning_content?: string;
  reasoning_details?: unknown[];
};

type Completion = Pick<OpenAI.ChatCompletion, "usage" | "system_fingerprint"> & { message: Message; finish?: string };

/** OpenAI's Chat Completions, and every server that imitates them. */
export const chatCompletions: Provider = {
  ...openAiRules,

  async send(model, request, wire) {
    const { completions } = (await clientFor(model, wire)).chat;
    const body = bodyOf(model, request, wire);
    if (request.onText) {
      const chunks = await completions.create({ ...body, stream: true, stream_options: { include_usage: true } });
      return replyOf(await readStream(chunks, request.onText));
    }
    const completion = await completions.create(body);
    const choice = completion.choices?.[0];
    if (!choice?.message) throw malformed("it has no choices");
    return replyOf({ ...completion, message: choice.message as Message, finish: choice.finish_reason || "stop" });
  },
};

function bodyOf(model: ModelEndpoint, request: ModelRequest, wire: Wire) {
  const { parts, prompt, schema, tools, rounds = [], mustAnswer } = request;
  return {
    model: model.id,
    messages: [
      userMessage([...parts, { type: "text", text: prompt }], wire),
      ...rounds.flatMap((round) => messagesOf(round, wire)),
    ],
    [model.maxTokensField ?? "max_tokens"]: model.maxTokens,
    tools: tools?.map((tool) => ({ type: "function", function: tool })),
    ...(tools && mustAnswer && { tool_choice: "none" }),
    ...(schema && { response_format: { type: "json_schema", json_schema: formatOf(schema) } }),
  } satisfies OpenAI.ChatCompletionCreateParams;
}

function userMessage(parts: Part[], wire: Wire): OpenAI.ChatCompletionUserMessageParam {
  const convert = (part: Part): OpenAI.ChatCompletionContentPart => {
    if (part.type === "text") return { type: "text", text: part.text };
    const url = dataUrlOf(part, wire);
    if (part.type === "pdf") return { type: "file", file: { filename: part.name, file_data: url } };
    return { type: "image_url", image_url: { url, detail: "high" } };
  };
  return { role: "user", content: parts.map(convert) };
}

function messagesOf(round: Round, wire: Wire): OpenAI.ChatCompletionMessageParam[] {
  const images = imagesAfter(round);
  return [
    round.reply.turn as OpenAI.ChatCompletionAssistantMessageParam,
    ...round.results.map(({ call, parts }) => ({
      role: "tool" as const,
      tool_call_id: call.id ?? "",
      content: textIn(parts),
    })),
    ...(images.length > 0 ? [userMessage(images, wire)] : []),
  ];
}

async function readStream(chunks: AsyncIterable<OpenAI.ChatCompletionChunk>, onText: (text: string) => void) {
  const message = { content: "", refusal: "" } as Message & { content: string };
  const completion: Completion = { message };
  const calls = new Map<number | string, ChatCall>();
  for await (const chunk of chunks) {
    const choice = chunk.choices?.[0];
    const delta: Omit<Message, "tool_calls"> = choice?.delta ?? {};
    const piece = textOf(delta.content);
    message.content += piece;
    message.refusal += delta.refusal ?? "";
    if (delta.reasoning_content)
      message.reasoning_content = (message.reasoning_content ?? "") + delta.reasoning_content;
    for (const detail of delta.reasoning_details ?? []) {
      message.reasoning_details ??= [];
      message.reasoning_details.push(detail);
    }
    for (const { index, function: added, ...rest } of choice?.delta?.tool_calls ?? []) {
      const key = index ?? rest.id;
      const known = calls.get(key);
      const name = known?.function.name || added?.name || "";
      const written = (known?.function.arguments ?? "") + (added?.arguments ?? "");
      calls.set(key, { id: "", ...rest, ...known, type: "function", function: { name, arguments: written } });
    }
    completion.finish = choice?.finish_reason || completion.finish;
    completion.usage = chunk.usage ?? completion.usage;
    completion.system_fingerprint ??= chunk.system_fingerprint;
    onText(piece);
  }
  message.tool_calls = [...calls.values()];
  return completion;
}

/** Some compatible servers, such as Mistral's, answer with a list of parts. */
function textOf(content: unknown): string {
  if (Array.isArray(content)) return content.map((part) => (part?.type === "text" ? part.text : "")).join("");
  if (typeof (content ?? "") !== "string") throw malformed("its content is not text");
  return String(content ?? "");
}

function replyOf({ message, finish, usage, system_fingerprint }: Completion): ModelReply {
  if (finish === "error") throw new ModelError("model_unavailable", "the server failed while it was answering");
  const { refusal, tool_calls, reasoning_content, reasoning_details } = message;
  const text = textOf(message.content);
  return {
    text,
    ...(finish && (refusal ? { ending: "refused", reason: String(refusal) } : endingOf(finish))),
    usage: {
      inputTokens: usage?.prompt_tokens ?? 0,
      outputTokens: usage?.completion_tokens ?? 0,
      cachedInputTokens: usage?.prompt_tokens_details?.cached_tokens ?? 0,
    },
    calls: tool_calls?.map(({ id, function: called }) => ({ id, name: called.name, input: called.arguments })),
    turn: { role: "assistant", content: text || null, tool_calls, reasoning_content, reasoning_details },
    isFromOllama: system_fingerprint === "fp_ollama",
  };
}
