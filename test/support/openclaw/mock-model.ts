import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";

export type ToolCall = { name: string; arguments: Record<string, unknown> };
export type ContentPart = { type: string; text?: string; image_url?: { url: string } };
export type ChatRequest = { model: string; messages: { role: string; content: string | ContentPart[] }[] };

export const finalAnswer = "DONE";
export const analysis = "ANALYSIS";

/** The agent's model, `driver`, makes the scripted calls one by one. Any other model answers `analysis`. */
function reply({ model, messages }: ChatRequest, calls: readonly ToolCall[]) {
  const index = messages.filter(({ role }) => role === "tool").length;
  const call = model === "driver" ? calls[index] : undefined;
  if (!call) return { delta: { content: model === "driver" ? finalAnswer : analysis }, finish: "stop" };
  const invocation = { name: call.name, arguments: JSON.stringify(call.arguments) };
  const toolCall = { index: 0, id: `call${index}`, type: "function", function: invocation };
  return { delta: { tool_calls: [toolCall] }, finish: "tool_calls" };
}

/** An OpenAI-style chat server on loopback, which records what it is sent. */
export async function startMockModel(calls: readonly ToolCall[]) {
  const requests: ChatRequest[] = [];
  const server = createServer(async (incoming, response) => {
    // The tool asks a custom server to list its models, and must do without an answer.
    if (incoming.method !== "POST") return void response.writeHead(404).end();
    const request = (await json(incoming)) as ChatRequest;
    requests.push(request);
    const { delta, finish } = reply(request, calls);
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const choice of [{ delta: { role: "assistant", ...delta } }, { delta: {}, finish_reason: finish }]) {
      const chunk = {
        id: "chat",
        object: "chat.completion.chunk",
        model: request.model,
        choices: [{ index: 0, ...choice }],
      };
      response.write(`data: ${JSON.stringify(chunk)}\n\n`);
    }
    response.end("data: [DONE]\n\n");
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    requests,
    close: () => server.close().closeAllConnections(),
  };
}
