import OpenAI from "openai";
import { ModelError, malformed } from "./errors.js";
import { objectSchemas } from "./schema-shape.js";
import type { JsonSchema, ModelEndpoint, ModelReply, ModelRequest, Part, Provider, Wire } from "./types.js";

/** OpenAI, and every server that speaks one of its two APIs. */
export const provider: Provider = {
  authHeaders: (key) => ({ authorization: `Bearer ${key}` }),
  enforces: (schema) => schema.type === "object",

  send(model, request, wire) {
    const client = new OpenAI({
      apiKey: "set by the transport",
      baseURL: model.baseUrl,
      fetch: wire.fetch,
      maxRetries: 0,
      logLevel: "off",
    });
    return (model.api === "openai-responses" ? respond : chat)(client, model, request, wire);
  },
};

/** Strict mode is refused unless every object is closed and requires all of its keys. */
function formatOf(schema: JsonSchema) {
  const strict = objectSchemas(schema).every(
    ({ additionalProperties, properties, required }) =>
      additionalProperties === false &&
      Object.keys(properties ?? {}).every((key) => Array.isArray(required) && required.includes(key)),
  );
  return { name: "answer", schema, strict };
}

/** These servers get extracted pages, so a part that is not text is an image. */
function contentOf<T>(
  { parts, prompt }: ModelRequest,
  wire: Wire,
  text: (text: string) => T,
  image: (url: string) => T,
) {
  const convert = (part: Part) =>
    part.type === "text"
      ? text(part.text)
      : image(`data:${(part.type === "image" && part.mimeType) || "image/png"};base64,${wire.base64(part.bytes)}`);
  return [...parts.map(convert), text(prompt)];
}

async function chat(client: OpenAI, model: ModelEndpoint, request: ModelRequest, wire: Wire): Promise<ModelReply> {
  const content = contentOf<OpenAI.ChatCompletionContentPart>(
    request,
    wire,
    (text) => ({ type: "text", text }),
    (url) => ({ type: "image_url", image_url: { url, detail: "high" } }),
  );
  const body = {
    model: model.id,
    messages: [{ role: "user", content }],
    // OpenAI's reasoning models refuse `max_tokens`, and Ollama ignores its successor.
    ...(model.provider === "openai"
      ? { max_completion_tokens: model.maxTokens, store: false }
      : { max_tokens: model.maxTokens }),
    ...(request.schema && { response_format: { type: "json_schema", json_schema: formatOf(request.schema) } }),
  } satisfies OpenAI.ChatCompletionCreateParams;

  if (!request.onText) {
    const { choices, usage } = await client.chat.completions.create(body);
    const choice = choices?.[0];
    if (!choice?.message) throw malformed("it has no choices");
    return chatReply(textOf(choice.message.content), choice.message.refusal, choice.finish_reason ?? "stop", usage);
  }
  let text = "";
  let refusal = "";
  let finish: string | undefined;
  let usage: OpenAI.CompletionUsage | undefined;
  const stream = await client.chat.completions.create({
    ...body,
    stream: true,
    stream_options: { include_usage: true },
  });
  for await (const chunk of stream) {
    const choice = chunk.choices?.[0];
    const piece = textOf(choice?.delta?.content);
    text += piece;
    refusal += choice?.delta?.refusal ?? "";
    finish = choice?.finish_reason ?? finish;
    usage = chunk.usage ?? usage;
    request.onText(piece);
  }
  return chatReply(text, refusal, finish, usage);
}

/** Some compatible servers, such as Mistral's, answer with a list of parts. */
function textOf(content: unknown): string {
  if (Array.isArray(content)) return content.map((part) => (part?.type === "text" ? part.text : "")).join("");
  if (typeof (content ?? "") !== "string") throw malformed("its content is not text");
  return String(content ?? "");
}

function chatReply(text: string, refusal: string | null, finish?: string, usage?: OpenAI.CompletionUsage): ModelReply {
  if (finish === "error") throw new ModelError("model_unavailable", "the server failed while it was answering");
  return {
    text,
    ...(finish && endingOf(refusal, finish)),
    usage: {
      inputTokens: usage?.prompt_tokens ?? 0,
      outputTokens: usage?.completion_tokens ?? 0,
      cachedInputTokens: usage?.prompt_tokens_details?.cached_tokens ?? 0,
    },
  };
}

function endingOf(refusal: string | null, finish: string): Pick<ModelReply, "ending" | "reason"> {
  if (refusal || finish === "content_filter") return { ending: "refused", reason: refusal || finish };
  return { ending: finish === "length" ? "truncated" : "complete" };
}

async function respond(client: OpenAI, model: ModelEndpoint, request: ModelRequest, wire: Wire): Promise<ModelReply> {
  const content = contentOf<OpenAI.Responses.ResponseInputContent>(
    request,
    wire,
    (text) => ({ type: "input_text", text }),
    (url) => ({ type: "input_image", image_url: url, detail: "high" }),
  );
  const body = {
    model: model.id,
    input: [{ role: "user", content }],
    max_output_tokens: model.maxTokens,
    store: false,
    ...(request.schema && { text: { format: { type: "json_schema", ...formatOf(request.schema) } } }),
  } satisfies OpenAI.Responses.ResponseCreateParams;

  if (!request.onText) return responseReply(await client.responses.create(body));
  for await (const event of await client.responses.create({ ...body, stream: true })) {
    if (event.type === "response.output_text.delta") request.onText(event.delta);
    if ("response" in event && /completed|incomplete|failed/.test(event.type)) return responseReply(event.response);
  }
  throw new ModelError("model_unavailable", "the reply broke off before its end");
}

function responseReply({ output, status, error, incomplete_details, usage }: OpenAI.Responses.Response): ModelReply {
  if (error) throw new ModelError("model_unavailable", `the server reported an error: ${error.message}`);
  if (!Array.isArray(output)) throw malformed("it has no output");
  const parts = output.flatMap((item) => (item.type === "message" ? item.content : []));
  const refusal = parts.find((part) => part.type === "refusal")?.refusal ?? null;
  const cut = incomplete_details?.reason === "content_filter" ? "content_filter" : "length";
  return {
    text: parts.map((part) => (part.type === "output_text" ? part.text : "")).join(""),
    ...endingOf(refusal, status === "incomplete" ? cut : "stop"),
    usage: {
      inputTokens: usage?.input_tokens ?? 0,
      outputTokens: usage?.output_tokens ?? 0,
      cachedInputTokens: usage?.input_tokens_details?.cached_tokens ?? 0,
    },
  };
}
