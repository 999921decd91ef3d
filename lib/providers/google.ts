import { type GenerateContentParameters, type GenerateContentResponse, GoogleGenAI } from "@google/genai";
import { malformed } from "./errors.js";
import type { ModelReply, Part, Provider, Wire } from "./types.js";

// One client, as everything that varies goes with the request. `vertexai: false` keeps it from ambient credentials.
const client = new GoogleGenAI({ apiKey: "set by the transport", vertexai: false });

const refusals = /SAFETY|RECITATION|BLOCKLIST|PROHIBITED_CONTENT|SPII|LANGUAGE/;

export const provider: Provider = {
  authHeaders: (key) => ({ "x-goog-api-key": key }),
  enforces: () => true,

  async send(model, { parts, prompt, schema, onText }, wire) {
    const parameters: GenerateContentParameters = {
      model: model.id,
      contents: [{ role: "user", parts: [...parts.map((part) => partOf(part, wire)), { text: prompt }] }],
      config: {
        httpOptions: { baseUrl: model.baseUrl.replace(/\/v1beta$/, ""), fetch: wire.fetch },
        // Otherwise the SDK makes further billed requests by itself.
        automaticContinuation: false,
        maxOutputTokens: model.maxTokens,
        ...(schema && { responseMimeType: "application/json", responseJsonSchema: schema }),
      },
    };
    const reply: ModelReply = { text: "", usage: { inputTokens: 0, outputTokens: 0, cachedInputTokens: 0 } };
    if (onText) {
      for await (const chunk of await client.models.generateContentStream(parameters)) onText(absorb(reply, chunk));
      return reply;
    }
    const response = await client.models.generateContent(parameters);
    absorb(reply, response);
    if (!reply.ending && !Array.isArray(response.candidates)) throw malformed("it has no candidates");
    return { ending: "complete", ...reply };
  },
};

function partOf(part: Part, wire: Wire) {
  if (part.type === "text") return { text: part.text };
  const mimeType = part.type === "pdf" ? "application/pdf" : (part.mimeType ?? "image/png");
  return { inlineData: { mimeType, data: wire.base64(part.bytes) } };
}

/** Adds a whole response or a streamed chunk to the reply, and returns its text. */
function absorb(reply: ModelReply, { candidates, promptFeedback, usageMetadata: usage }: GenerateContentResponse) {
  const { content, finishReason } = candidates?.[0] ?? {};
  const text = (content?.parts ?? []).map((part) => (part.thought ? "" : (part.text ?? ""))).join("");
  reply.text += text;
  if (promptFeedback?.blockReason || refusals.test(finishReason ?? "")) {
    reply.ending = "refused";
    reply.reason = promptFeedback?.blockReason ?? finishReason;
  } else if (finishReason) {
    reply.ending = finishReason === "STOP" ? "complete" : "truncated";
  }
  if (usage) {
    reply.usage = {
      inputTokens: usage.promptTokenCount ?? 0,
      outputTokens: (usage.candidatesTokenCount ?? 0) + (usage.thoughtsTokenCount ?? 0),
      cachedInputTokens: usage.cachedContentTokenCount ?? 0,
    };
  }
  return text;
}
