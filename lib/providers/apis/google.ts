import type * as Gemini from "@google/genai";
import { malformed } from "../errors.js";
import { lazyPackage } from "../load-package.js";
import { endingOf, imagesAfter, mimeTypeOf, textIn } from "../parts.js";
import type { ModelEndpoint, ModelReply, ModelRequest, Part, Provider, Round, Wire } from "../types.js";

const loadSdk = lazyPackage("@google/genai", () => import("@google/genai"));

/** One is enough, as everything that varies goes with the request. */
let client: Gemini.GoogleGenAI | undefined;

type Reply = ModelReply & Required<Pick<ModelReply, "calls">> & { turn: Gemini.Part[] };

export const google: Provider = {
  authHeaders: (key) => ({ "x-goog-api-key": key }),
  enforces: () => true,

  async send(model, request, wire) {
    // `vertexai: false` keeps it from ambient credentials.
    client ??= new (await loadSdk()).GoogleGenAI({ apiKey: "set by the transport", vertexai: false });
    const parameters = parametersOf(model, request, wire);
    const usage = { inputTokens: 0, outputTokens: 0, cachedInputTokens: 0 };
    const reply: Reply = { text: "", usage, calls: [], turn: [] };
    const { onText } = request;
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

function parametersOf(model: ModelEndpoint, request: ModelRequest, wire: Wire): Gemini.GenerateContentParameters {
  const { parts, prompt, schema, tools, rounds = [], mustAnswer } = request;
  const functionDeclarations = tools?.map(({ parameters, ...names }) => ({
    ...names,
    parametersJsonSchema: parameters,
  }));
  const mode = "NONE" as Gemini.FunctionCallingConfigMode;
  return {
    model: model.id,
    contents: [
      { role: "user", parts: [...parts.map((part) => partOf(part, wire)), { text: prompt }] },
      ...rounds.flatMap((round) => contentsOf(round, wire)),
    ],
    config: {
      httpOptions: { baseUrl: model.baseUrl.replace(/\/v1beta$/, ""), fetch: wire.fetch },
      // Otherwise the SDK makes further billed requests by itself.
      automaticContinuation: false,
      maxOutputTokens: model.maxTokens,
      ...(schema && { responseMimeType: "application/json", responseJsonSchema: schema }),
      ...(tools && { tools: [{ functionDeclarations }] }),
      ...(tools && mustAnswer && { toolConfig: { functionCallingConfig: { mode } } }),
    },
  };
}

const partOf = (part: Part, wire: Wire): Gemini.Part =>
  part.type === "text"
    ? { text: part.text }
    : { inlineData: { mimeType: mimeTypeOf(part), data: wire.base64(part.bytes) } };

function contentsOf(round: Round, wire: Wire): Gemini.Content[] {
  const responses = round.results.map(({ call: { id, name }, parts, isError }) => ({
    functionResponse: { id, name, response: { [isError ? "error" : "output"]: textIn(parts) } },
  }));
  return [
    { role: "model", parts: round.reply.turn as Gemini.Part[] },
    { role: "user", parts: [...responses, ...imagesAfter(round).map((part) => partOf(part, wire))] },
  ];
}

/** Adds a whole response or a streamed chunk to the reply, and returns its text. */
function absorb(reply: Reply, { candidates, promptFeedback, usageMetadata: usage }: Gemini.GenerateContentResponse) {
  const { content, finishReason } = candidates?.[0] ?? {};
  const parts = content?.parts ?? [];
  const text = parts.map((part) => (part.thought ? "" : (part.text ?? ""))).join("");
  reply.text += text;
  for (const part of parts) {
    // A thought signature belongs to its part, even one with no text.
    if (part.text !== "" || part.thoughtSignature) reply.turn.push(part);
    const { id, name, args } = part.functionCall ?? {};
    if (name) reply.calls.push({ id, name, input: args });
  }
  if (finishReason) Object.assign(reply, endingOf(finishReason));
  if (promptFeedback?.blockReason) Object.assign(reply, { ending: "refused", reason: promptFeedback.blockReason });
  if (usage) {
    reply.usage = {
      inputTokens: usage.promptTokenCount ?? 0,
      outputTokens: (usage.candidatesTokenCount ?? 0) + (usage.thoughtsTokenCount ?? 0),
      cachedInputTokens: usage.cachedContentTokenCount ?? 0,
    };
  }
  return text;
}
