// Ollama's own API. Its imitation of OpenAI's cannot be told the size of the context, nor kept from cutting a prompt.
import { malformed } from "../errors.js";
import { bearer, endingOf, imagesAfter, textIn } from "../parts.js";
import { serverError } from "../server-errors.js";
import type { ModelEndpoint, ModelReply, ModelRequest, Part, Provider, Round, Wire } from "../types.js";

type OllamaCall = { id?: string; function: { name: string; arguments?: unknown } };
type Message = { role: string; content: string; thinking?: string; tool_calls?: OllamaCall[] };
type OllamaEvent = {
  message?: Partial<Message>;
  error?: string;
  done?: boolean;
  done_reason?: string;
  prompt_eval_count?: number;
  eval_count?: number;
};

export const ollama: Provider = {
  authHeaders: bearer,
  enforces: () => true,

  async send(model, request, wire) {
    const body = JSON.stringify(bodyOf(model, request, wire));
    const init = { method: "POST", headers: { "content-type": "application/json" }, body };
    const response = await wire.fetch(`${model.baseUrl}/api/chat`, init);
    return readChunks(request.onText ? linesOf(response) : [(await response.json()) as OllamaEvent], request.onText);
  },
};

function bodyOf(model: ModelEndpoint, request: ModelRequest, wire: Wire) {
  const { parts, prompt, schema, tools, rounds = [], mustAnswer, contextTokens, onText } = request;
  return {
    model: model.id,
    messages: [
      ...userMessages([...parts, { type: "text", text: prompt }], wire),
      ...rounds.flatMap((round) => messagesOf(round, wire)),
    ],
    // There is no way to declare tools and forbid them.
    tools: mustAnswer ? undefined : tools?.map((tool) => ({ type: "function", function: tool })),
    format: schema,
    stream: Boolean(onText),
    truncate: false,
    shift: false,
    options: { num_ctx: contextTokens, num_predict: model.maxTokens },
  };
}

/** Ollama puts an image wherever a text says `[img]` or `[img-0]`, even a PDF's. */
const withoutImageTags = (text: string) => text.replace(/\[(?=img(-\d+)?\])/g, "[ ");

/** Ollama puts a message's images before its text, so each image opens a message to keep its place among the pages. */
function userMessages(parts: Part[], wire: Wire) {
  const messages: (Message & { images?: string[] })[] = [];
  for (const part of parts) {
    const last = messages.at(-1);
    if (part.type !== "text") messages.push({ role: "user", content: "", images: [wire.base64(part.bytes)] });
    else if (last) last.content += `\n${withoutImageTags(part.text)}`;
    else messages.push({ role: "user", content: withoutImageTags(part.text) });
  }
  return messages;
}

function messagesOf(round: Round, wire: Wire): unknown[] {
  return [
    round.reply.turn,
    ...round.results.map(({ call, parts }) => ({
      role: "tool",
      tool_name: call.name,
      tool_call_id: call.id,
      content: withoutImageTags(textIn(parts)),
    })),
    ...userMessages(imagesAfter(round), wire),
  ];
}

async function* linesOf({ body }: Response): AsyncGenerator<OllamaEvent> {
  let rest = "";
  for await (const text of body?.pipeThrough(new TextDecoderStream()) ?? []) {
    const lines = text.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    for (const line of lines) if (line.trim()) yield JSON.parse(line);
  }
  if (rest.trim()) yield JSON.parse(rest);
}

async function readChunks(
  chunks: AsyncIterable<OllamaEvent> | OllamaEvent[],
  onText: ModelRequest["onText"],
): Promise<ModelReply> {
  const turn: Required<Message> = { role: "assistant", content: "", thinking: "", tool_calls: [] };
  let last: OllamaEvent = {};
  for await (last of chunks) {
    if (last.error) throw serverError(`the server reported an error: ${last.error}`, "");
    if (!last.message && !last.done) throw malformed("it has no message");
    const { content = "", thinking = "", tool_calls } = last.message ?? {};
    turn.content += content;
    turn.thinking += thinking;
    for (const call of tool_calls ?? []) turn.tool_calls.push(call);
    onText?.(content);
  }
  return {
    text: turn.content,
    ...(last.done && endingOf(last.done_reason || "stop")),
    usage: { inputTokens: last.prompt_eval_count ?? 0, outputTokens: last.eval_count ?? 0, cachedInputTokens: 0 },
    calls: turn.tool_calls.map(({ id, function: called }) => ({ id, name: called.name, input: called.arguments })),
    turn,
  };
}
