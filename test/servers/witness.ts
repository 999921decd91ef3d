// Stands between the tool and a real server, to learn from that server what its model was given.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

export type Exchange = { path: string; body: Record<string, unknown>; status: number; reply: string };

/** `inputTokens` is the server's own count, and `prompt` what its chat template makes of the request. */
export type Seen = Exchange & { inputTokens: number; prompt: string };

const post = (url: string, body: string) =>
  fetch(url, { method: "POST", body, headers: { "content-type": "application/json" } });

async function promptOf(serverUrl: string, { path, body }: Exchange): Promise<string> {
  const isOllama = path === "/api/chat";
  const request = JSON.stringify({ ...body, stream: false, ...(isOllama && { _debug_render_only: true }) });
  const reply = await post(`${serverUrl}${isOllama ? path : "/apply-template"}`, request);
  const json = (await reply.json()) as { prompt: string; _debug_info: { rendered_template: string } };
  return isOllama ? json._debug_info.rendered_template : json.prompt;
}

export async function startWitness(serverUrl: string) {
  const exchanges: Exchange[] = [];
  const server = createServer(async (request, response) => {
    const [path, body] = [request.url ?? "", await text(request)];
    const upstream = await (body ? post(serverUrl + path, body) : fetch(serverUrl + path));
    const exchange = { path, body: JSON.parse(body || "{}"), status: upstream.status, reply: "" };
    if (path.includes("chat")) exchanges.push(exchange);
    response.writeHead(upstream.status, { "content-type": upstream.headers.get("content-type") ?? "" });
    for await (const chunk of upstream.body ?? []) {
      exchange.reply += Buffer.from(chunk);
      response.write(chunk);
    }
    response.end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    exchanges,
    close: () => server.close().closeAllConnections(),
    /** The requests that the model answered. */
    async seen(): Promise<Seen[]> {
      const seen: Seen[] = [];
      for (const exchange of exchanges) {
        const count = /"(?:prompt_eval_count|prompt_tokens)":(\d+)/.exec(exchange.reply)?.[1];
        if (exchange.status !== 200 || !count) continue;
        seen.push({ ...exchange, inputTokens: Number(count), prompt: await promptOf(serverUrl, exchange) });
      }
      return seen;
    },
  };
}
