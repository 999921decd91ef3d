import type { Anthropic } from "@anthropic-ai/sdk";
import { malformed } from "../errors.js";
import { lazyPackage } from "../load-package.js";
import { bearer, endingOf } from "../parts.js";
import { expansionOf, hasType, subschemas } from "../schema-shape.js";
import type { ModelEndpoint, ModelReply, ModelRequest, PageCitation, Part, Provider, Round, Wire } from "../types.js";

const loadSdk = lazyPackage("@anthropic-ai/sdk", () => import("@anthropic-ai/sdk"));
const loadTransform = lazyPackage(
  "@anthropic-ai/sdk/lib/transform-json-schema",
  () => import("@anthropic-ai/sdk/lib/transform-json-schema"),
);

// This API alone requires a limit. Every current model allows at least this much.
const defaultMaxTokens = 32_000;
// The largest timer. The caller's deadline is the one that counts.
const never = 2 ** 31 - 1;

type AnthropicBlock = Anthropic.TextBlockParam | Anthropic.ImageBlockParam | Anthropic.DocumentBlockParam;
type Message = Pick<Anthropic.Message, "content" | "stop_reason" | "stop_details"> & {
  usage?: Partial<Anthropic.MessageDeltaUsage>;
};

export const anthropic: Provider = {
  authHeaders: bearer,

  async enforces(schema) {
    // The SDK closes every object, which would empty one with free keys, and it drops `definitions`.
    const objects = subschemas(schema).filter((node) => hasType(node, "object"));
    const isOpen = objects.some((node) => !node.properties || node.additionalProperties || node.patternProperties);
    if (isOpen || schema.definitions || expansionOf(schema).isRecursive) return false;
    const { transformJSONSchema } = await loadTransform();
    try {
      return Boolean(transformJSONSchema(schema));
    } catch {
      return false;
    }
  },

  async send(model, request, wire) {
    const client = new (await loadSdk()).Anthropic({
      apiKey: "set by the transport",
      baseURL: model.baseUrl.replace(/\/v1$/, ""),
      fetch: wire.fetch,
      maxRetries: 0,
      timeout: never,
      streamIdleTimeout: null,
      logLevel: "off",
      openTelemetry: false,
    });
    const body = await bodyOf(model, request, wire);
    if (request.onText) {
      return replyOf(await readStream(await client.messages.create({ ...body, stream: true }), request.onText));
    }
    const message = await client.messages.create(body);
    if (!Array.isArray(message.content)) throw malformed("it has no content array");
    return replyOf({ ...message, stop_reason: message.stop_reason ?? "end_turn" });
  },
};

async function bodyOf(model: ModelEndpoint, request: ModelRequest, wire: Wire) {
  const { parts, prompt, tools, rounds = [], mustAnswer } = request;
  const schema = request.schema && (await loadTransform()).transformJSONSchema(request.schema);
  // The API refuses citations together with a schema.
  const cite = Boolean(model.citations) && !schema;
  const blocks = parts.map((part) => blockOf(part, wire, cite, parts.length > 1));
  const last = blocks.at(-1);
  if (last && model.promptCache) last.cache_control = { type: "ephemeral", ttl: model.promptCache };
  return {
    model: model.id,
    max_tokens: model.maxTokens ?? defaultMaxTokens,
    messages: [
      { role: "user", content: [...blocks, { type: "text", text: prompt }] },
      ...rounds.flatMap((round) => messagesOf(round, wire)),
    ],
    tools: tools?.map(({ parameters, ...names }) => ({ ...names, input_schema: { ...parameters, type: "object" } })),
    ...(tools && mustAnswer && { tool_choice: { type: "none" } }),
    ...(schema && { output_config: { format: { type: "json_schema", schema } } }),
  } satisfies Anthropic.MessageCreateParams;
}

function blockOf(part: Part, wire: Wire, cite = false, titled = false): AnthropicBlock {
  if (part.type === "text") return { type: "text", text: part.text };
  const data = wire.base64(part.bytes);
  if (part.type === "image") {
    return { type: "image", source: { type: "base64", media_type: part.mimeType ?? "image/png", data } };
  }
  return {
    type: "document",
    source: { type: "base64", media_type: "application/pdf", data },
    ...(titled && { title: part.name }),
    ...(cite && { citations: { enabled: true } }),
  };
}

const messagesOf = ({ reply, results }: Round, wire: Wire): Anthropic.MessageParam[] => [
  { role: "assistant", content: reply.turn as Anthropic.ContentBlockParam[] },
  {
    role: "user",
    content: results.map(({ call, parts, isError }) => ({
      type: "tool_result",
      tool_use_id: call.id ?? "",
      content: parts.map((part) => blockOf(part, wire)),
      ...(isError && { is_error: true }),
    })),
  },
];

async function readStream(events: AsyncIterable<Anthropic.RawMessageStreamEvent>, onText: (text: string) => void) {
  const message: Message = { content: [], stop_reason: null, stop_details: null };
  const blocks = new Map<number, Anthropic.ContentBlock>();
  const inputs = new Map<Anthropic.ToolUseBlock, string>();
  for await (const event of events) {
    if (event.type === "message_start") message.usage = event.message.usage;
    if (event.type === "message_delta") {
      const counts = Object.entries(event.usage ?? {}).filter(([, count]) => count !== null);
      Object.assign(message, event.delta, { usage: { ...message.usage, ...Object.fromEntries(counts) } });
    }
    if (event.type === "content_block_start") blocks.set(event.index, event.content_block);
    if (event.type !== "content_block_delta") continue;
    const { delta, index } = event;
    const block = blocks.get(index) ?? { type: "text", text: "", citations: null };
    blocks.set(index, block);
    if (block.type === "text" && delta.type === "text_delta") {
      block.text = (block.text ?? "") + delta.text;
      onText(delta.text);
    }
    if (block.type === "text" && delta.type === "citations_delta") {
      block.citations ??= [];
      block.citations.push(delta.citation);
    }
    if (block.type === "thinking" && delta.type === "thinking_delta") block.thinking += delta.thinking;
    if (block.type === "thinking" && delta.type === "signature_delta") block.signature = delta.signature;
    if (block.type === "tool_use" && delta.type === "input_json_delta") {
      inputs.set(block, (inputs.get(block) ?? "") + delta.partial_json);
    }
  }
  // A call that was cut off has only part of its JSON.
  if (message.stop_reason === "tool_use") for (const [block, json] of inputs) block.input = JSON.parse(json || "{}");
  return { ...message, content: [...blocks.values()] };
}

function replyOf({ content, stop_reason: stop, stop_details: details, usage }: Message): ModelReply {
  if (stop === "schema_enforcement_failed") throw malformed("the server could not keep it to the schema");
  const cachedInputTokens = usage?.cache_read_input_tokens ?? 0;
  const inputTokens = (usage?.input_tokens ?? 0) + (usage?.cache_creation_input_tokens ?? 0) + cachedInputTokens;
  const texts = content.filter((block) => block.type === "text");
  const citations = texts.flatMap((block) => block.citations ?? []);
  const explanation = details?.explanation ?? details?.category;
  return {
    text: texts.map((block) => block.text).join(""),
    ...(stop && endingOf(stop)),
    ...(explanation && { reason: explanation }),
    usage: { inputTokens, outputTokens: usage?.output_tokens ?? 0, cachedInputTokens },
    citations: citations.filter((citation) => citation.type === "page_location").map(citationOf),
    calls: content.filter((block) => block.type === "tool_use"),
    // The API refuses an empty text block, though it can write one.
    turn: content.filter((block) => block.type !== "text" || block.text?.trim()),
  };
}

const citationOf = (citation: Anthropic.CitationPageLocation): PageCitation => ({
  document: citation.document_index,
  firstPage: citation.start_page_number,
  // The API's end page is exclusive.
  lastPage: Math.max(citation.start_page_number, citation.end_page_number - 1),
  text: citation.cited_text,
});
