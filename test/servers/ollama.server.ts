import t from "tap";
import { range } from "../tool/rig.js";
import { assertAllSeen, testServer, toolFor } from "./every-server.js";
import { startOllama } from "./programs.js";
import { trainedContextTokens } from "./tiny-model.js";

const { url, stop } = await startOllama();
t.teardown(stop);

const named = (id) => ({ url, provider: "ollama", id });
const small = (id) => ({ ...named(id), entry: { models: [{ id, contextWindow: 4096 }] } });
const contextsIn = ({ seen }) => seen.map(({ body }) => body.options.num_ctx);

testServer(t, { text: small("text"), vision: small("vision"), tools: named("tools") });

t.test("with nothing configured, the context is what the request needs, within the model's", async (t) => {
  const { ask } = await toolFor(t, { ...named("text"), defaults: { pdfMaxPages: 40 } });
  t.strictSame(contextsIn(await ask({ pdf: "short.pdf" })), [8192]);
  const result = await ask({ pdf: "long.pdf" });
  assertAllSeen(t, result);
  t.strictSame(contextsIn(result), [trainedContextTokens]);
  t.ok(result.report.textPages.length >= 15);
  t.match(result.report.omitted, [{ reason: "context_window" }]);
});

t.test("Ollama is recognised under any name", async (t) => {
  const result = await (await toolFor(t, { url, provider: "mine", id: "text" })).ask({
    pdf: "long.pdf",
    pages: "1-10",
  });
  assertAllSeen(t, result);
  t.strictSame(result.report.textPages, range(1, 10));
  t.ok(result.exchanges.every(({ path }) => path === "/api/chat"));
});

t.test("as the openai provider, it is recognised by its first reply", async (t) => {
  const { tool, ask } = await toolFor(t, { url, provider: "openai", id: "text", entry: { apiKey: "any" } });
  const { details } = await tool.execute({ pdf: "long.pdf", pages: "1-10" });
  t.ok(details.usage.inputTokens > 5000);
  const again = await ask({ pdf: "long.pdf", pages: "1-10" });
  assertAllSeen(t, again);
  t.strictSame(
    again.exchanges.map(({ path }) => path),
    ["/api/chat"],
  );
});

t.test("a model without tools gets the ordinary call, and one that is absent is named", async (t) => {
  const { ask, tool } = await toolFor(t, named("text"));
  const { content, details, exchanges } = await ask({ pdf: "short.pdf", explore: true, prompt: "What is [img-7]?" });
  t.strictSame([details.steps, exchanges.length], [[], 1]);
  t.match(content[1].text, "ollama/text could not explore");
  await t.rejects(tool.execute({ pdf: "short.pdf", model: "ollama/absent" }), {
    code: "model_rejected",
    message: "not found",
  });
});
