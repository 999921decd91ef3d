import Anthropic from "@anthropic-ai/sdk";
import { transformJSONSchema } from "@anthropic-ai/sdk/lib/transform-json-schema";
import { malformed } from "./errors.js";
import { objectSchemas } from "./schema-shape.js";
import type { ModelEndpoint, ModelReply, ModelRequest, PageCitation, Part, Provider, Wire } from "./types.js";

// This API alone requires a limit. Every current model allows at least this much.
const defaultMaxTokens = 32_000;
// The largest timer. The caller's deadline is the one that counts.
const never = 2 ** 31 - 1;

type Block = Anthropic.TextBlockParam | Anthropic.ImageBlockParam | Anthropic.DocumentBlockParam;
type Outcome = Pick<Anthropic.Message, "stop_reason" | "stop_details"> & {
  usage?: Partial<Anthropic.MessageDeltaUsage>;
};

export const provider: Provider = {
  authHeaders: (key) => ({ authorization: `Bearer ${key}` }),

  enforces(schema) {
    // The SDK closes every object, which would empty one with free keys, and it drops `definitions`.
    const open = objectSchemas(schema).some((o) => !o.properties || o.additionalProperties || o.patternProperties);
    try {
      return !open && !schema.definitions && Boolean(transformJSONSchema(schema));
    } catch {
      return false;
    }
  },

  async send(model, request, wire) {
    const client = new Anthropic({
      apiKey: "set by the transport",
      baseURL: model.baseUrl.replace(/\/v1$/, ""),
      fetch: wire.fetch,
      maxRetries: 0,
      timeout: never,
      streamIdleTimeout: null,
      logLevel: "off",
      openTelemetry: false,
    });
    const body = bodyOf(model, request, wire);
    if (request.onText) return readStream(await client.messages.create({ ...body, stream: true }), request.onText);
    const message = await client.messages.create(body);
    if (!Array.isArray(message.content)) throw malformed("it has no content array");
    const blocks = message.content.filter((block) => block.type === "text");
    const citations = blocks.flatMap((block) => block.citations ?? []);
    const text = blocks.map((block) => block.text).join("");
    return replyOf(text, citations, { ...message, stop_reason: message.stop_reason ?? "end_turn" });
  },
};

function bodyOf(model: ModelEndpoint, { parts, prompt, schema }: ModelRequest, wire: Wire) {
  // The API refuses citations together with a schema.
  const cite = Boolean(model.citations) && !schema;
  const blocks = parts.map((part) => blockOf(part, wire, cite, parts.length > 1));
  const last = blocks.at(-1);
  if (last && model.promptCache) last.cache_control = { type: "ephemeral", ttl: model.promptCache };
  return {
    model: model.id,
    max_tokens: model.maxTokens ?? defaultMaxTokens,
    messages: [{ role: "user", content: [...blocks, { type: "text", text: prompt }] }],
    ...(schema && { output_config: { format: { type: "json_schema", schema: transformJSONSchema(schema) } } }),
  } satisfies Anthropic.MessageCreateParams;
}

function blockOf(part: Part, wire: Wire, cite: boolean, titled: boolean): Block {
  if (part.type === "text") return { type: "text", text: part.text };
  const data = wire.base64(part.bytes);
  if (part.type === "image")
    return { type: "image", source: { type: "base64", media_type: part.mimeType ?? "image/png", data } };
  return {
    type: "document",
    source: { type: "base64", media_type: "application/pdf", data },
    ...(titled && { title: part.name }),
    ...(cite && { citations: { enabled: true } }),
  };
}

async function readStream(events: AsyncIterable<Anthropic.RawMessageStreamEvent>, onText: (text: string) => void) {
  let text = "";
  let outcome: Outcome = { stop_reason: null, stop_details: null };
  const citations: Anthropic.TextCitation[] = [];
  for await (const event of events) {
    if (event.type === "message_start") outcome.usage = event.message.usage;
    if (event.type === "message_delta") {
      const counts = Object.entries(event.usage ?? {}).filter(([, count]) => count !== null);
      outcome = { ...event.delta, usage: { ...outcome.usage, ...Object.fromEntries(counts) } };
    }
    if (event.type !== "content_block_delta") continue;
    if (event.delta.type === "citations_delta") citations.push(event.delta.citation);
    if (event.delta.type === "text_delta") {
      text += event.delta.text;
      onText(event.delta.text);
    }
  }
  return replyOf(text, citations, outcome);
}

function replyOf(text: string, citations: Anthropic.TextCitation[], outcome: Outcome): ModelReply {
  const { stop_reason: stop, stop_details: details, usage } = outcome;
  if (stop === "schema_enforcement_failed") throw malformed("the server could not keep it to the schema");
  const cachedInputTokens = usage?.cache_read_input_tokens ?? 0;
  const inputTokens = (usage?.input_tokens ?? 0) + (usage?.cache_creation_input_tokens ?? 0) + cachedInputTokens;
  const truncated = stop === "max_tokens" || stop === "model_context_window_exceeded";
  return {
    text,
    ...(stop && { ending: stop === "refusal" ? "refused" : truncated ? "truncated" : "complete" }),
    reason: details?.explanation ?? details?.category ?? undefined,
    usage: { inputTokens, outputTokens: usage?.output_tokens ?? 0, cachedInputTokens },
    citations: citations.filter((citation) => citation.type === "page_location").map(citationOf),
  };
}

const citationOf = (citation: Anthropic.CitationPageLocation): PageCitation => ({
  document: citation.document_index,
  firstPage: citation.start_page_number,
  // The API's end page is exclusive.
  lastPage: Math.max(citation.start_page_number, citation.end_page_number - 1),
  text: citation.cited_text,
});
