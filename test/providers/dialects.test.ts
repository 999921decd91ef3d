import { json } from "node:stream/consumers";
import fc from "fast-check";
import { createPdfTool } from "pdf-pincer/tool";
import t from "tap";
import { ThinkingFilter, withoutThinking } from "../../lib/providers/thinking.js";
import { pdfOf, textPdf } from "../support/documents.js";
import { serve } from "../support/loopback.js";
import { failure, httpError, rig } from "../tool/rig.js";

const chat = (content, finish_reason) => ({
  status: 200,
  body: { choices: [{ message: { content }, finish_reason }] },
});
const only = (model, providers, defaults = {}) => ({
  config: { agents: { defaults: { pdfModel: model, ...defaults } }, models: { providers } },
});

/** A loopback server for the APIs that the shared mock lacks. `answer` returns a status and a body. */
async function serveJson(t, answer) {
  const received = [];
  const { url } = await serve(t, async (request, response) => {
    const body = request.method === "POST" ? await json(request) : undefined;
    received.push({ path: request.url, body });
    const [status, reply] = answer(request.url, body);
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(reply));
  });
  const workspaceDir = t.testdir({ "a.pdf": textPdf(2), "scan.pdf": pdfOf(["text", "scan"]) });
  const toolWith = (model, providers) => createPdfTool({ ...only(model, providers), env: {}, workspaceDir });
  return { url, received, toolWith };
}

t.test("an unknown finish reason is not a complete answer", async (t) => {
  const replies = [
    chat("So far", "abort"),
    chat("So so so", "repetition"),
    { status: 200, body: { content: [{ type: "text", text: "So" }], stop_reason: "pause_turn" } },
  ];
  const { ask } = await rig(t, { reply: (_, index) => replies[index] });
  for (const [model, reason] of [
    ["openai/m", "abort"],
    ["openai/m", "repetition"],
    ["anthropic/m", "pause_turn"],
  ]) {
    const { details, content } = await ask({ model });
    t.equal(details.truncated, true);
    t.match(content[1].text, `stopped by its server (${reason})`);
  }
});

t.test("<think> text is not the answer", async (t) => {
  const replies = [
    "<think>It is 41? No.</think>\n\n42",
    "Perhaps 41.\n</think>\n42",
    "It writes <think> and\n</think>\nhere",
    { text: "<think>Well", ending: "truncated" },
  ];
  const { ask } = await rig(t, { reply: (_, index) => replies[index] });
  let streamed = "";
  t.strictSame([(await ask({}, { onText: (text) => (streamed += text) })).details.text, streamed], ["42", "42"]);
  t.equal((await ask()).details.text, "42");
  t.equal((await ask()).details.text, replies[2]);
  t.match(await failure(ask()), { code: "empty_reply", message: "output limit" });

  const texts = fc.array(fc.constantFrom("<think>", "</think>", "<thinking>", "</thinking>", "<", "<th", "a", " "), {
    maxLength: 8,
  });
  const property = fc.property(texts, fc.integer({ min: 1, max: 12 }), (words, size) => {
    const text = words.join("").replace(/^<\/think>/, "a");
    const filter = new ThinkingFilter();
    const pieces = (text.match(new RegExp(`.{1,${size}}`, "g")) ?? []).map((piece) => filter.write(piece));
    return (pieces.join("") + filter.end()).trim() === withoutThinking(text).trim();
  });
  t.doesNotThrow(() => fc.assert(property, { seed: 1, numRuns: 2000 }));
});

t.test("an empty account is not waited for, and Gemini's wait is read from its error", async (t) => {
  const quota = { status: 429, body: { error: { message: "You exceeded your quota", code: "insufficient_quota" } } };
  const wait = (retryDelay) => ({ status: 429, body: { error: { message: "Slow down", details: [{ retryDelay }] } } });
  const script = [quota, wait("0.01s"), "same", wait("3600s")];
  const { ask, requests } = await rig(t, { reply: (_, index) => script[index], defaults: { pdfMaxRetries: 2 } });
  t.match(await failure(ask()), { code: "model_auth" });
  t.equal((await ask({ model: "google/m" })).details.text, "same");
  t.match(await failure(ask({ model: "google/m" })), { code: "model_rate_limit" });
  t.equal(requests.length, 4);
});

t.test("Azure's addresses keep their api-version, and take the key in api-key", async (t) => {
  const { toolWith, server, requests } = await rig(t);
  const dated = "/openai/deployments/mine/chat/completions?api-version=2025-04-01-preview";
  for (const [baseUrl, path] of [
    ["/", "/openai/v1/chat/completions"],
    ["/openai/v1/", "/openai/v1/chat/completions"],
    ["?api-version=2025-04-01-preview", dated],
    ["/openai/deployments/mine/?api-version=2025-04-01-preview", dated],
    [dated, dated],
  ]) {
    const env = { AZURE_OPENAI_ENDPOINT: server.url + baseUrl, AZURE_OPENAI_API_KEY: "azure-key" };
    await toolWith({ ...only("azure/mine", {}, { pdfMaxTokens: 900 }), env }).execute({ pdf: "a.pdf" });
    const { headers, body } = requests.at(-1);
    t.strictSame(
      [requests.at(-1).path, headers["api-key"], headers.authorization, body.max_completion_tokens],
      [path, "azure-key", undefined, 900],
    );
  }
});

t.test("a server that refuses one name for the output limit gets the other", async (t) => {
  const reply = ({ body }) =>
    body.max_tokens && httpError(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.");
  const { ask, requests } = await rig(t, { model: "local/text", reply, defaults: { pdfMaxTokens: 900 } });
  await ask();
  t.equal(requests[1].body.max_completion_tokens, 900);
});

t.test("extraBody adds fields at any depth, replaces none, and cannot turn OpenRouter's cutting on", async (t) => {
  const { toolWith, server, requests } = await rig(t);
  const providers = {
    google: { extraBody: { contents: [], generationConfig: { temperature: 0 } } },
    openrouter: {
      baseUrl: `${server.url}/v1`,
      apiKey: "key",
      extraBody: { plugins: [{ id: "web" }, { id: "context-compression" }] },
    },
  };
  const tool = toolWith(only("google/m", providers, { pdfMaxTokens: 900 }));
  await tool.execute({ pdf: "a.pdf" });
  await tool.execute({ pdf: "a.pdf", model: "openrouter/a/b" });
  t.strictSame(
    [requests[0].body.generationConfig, requests[0].parts[0].type],
    [{ temperature: 0, maxOutputTokens: 900 }, "pdf"],
  );
  t.strictSame(requests[1].body.plugins, [{ id: "web" }, { id: "context-compression", enabled: false }]);
});

t.test("pdfInput sends whole PDFs through Chat Completions, or stops them", async (t) => {
  const files = { "a.pdf": textPdf(2) };
  const providers = {
    openai: { models: [{ id: "m", pdfInput: true }] },
    google: { models: [{ id: "m", pdfInput: false }] },
  };
  const reply = (_, index) =>
    index === 4 ? httpError(400, "Invalid value: 'file'. Supported values are: 'text'") : undefined;
  const { ask, requests } = await rig(t, { files, providers, reply });
  t.equal((await ask()).details.native, true);
  t.ok(files["a.pdf"].equals(requests[0].parts[0].bytes));
  for (const args of [{ model: "openai/other" }, { pages: "2" }, { model: "google/m" }, {}]) {
    t.equal((await ask(args)).details.native, false);
  }
});

t.test("pdfInput sends whole PDFs through Responses", async (t) => {
  const output = [{ type: "message", content: [{ type: "output_text", text: "ok" }] }];
  const { url, received, toolWith } = await serveJson(t, () => [200, { status: "completed", output }]);
  const openai = {
    baseUrl: `${url}/v1`,
    apiKey: "key",
    api: "openai-responses",
    models: [{ id: "m", pdfInput: true }],
  };
  await toolWith("openai/m", { openai }).execute({ pdf: "a.pdf" });
  t.match(received[0].body.input[0].content[0], {
    type: "input_file",
    filename: "a.pdf",
    file_data: /^data:application\/pdf;base64,JVBER/,
  });
});

t.test("Ollama is asked for less context when it lacks the memory, and told never to cut", async (t) => {
  const { url, received, toolWith } = await serveJson(t, (path, body) => {
    if (path === "/api/show")
      return [200, { capabilities: ["completion"], model_info: { "x.context_length": 131_072 } }];
    if (body.options.num_ctx > 4096)
      return [500, { error: "model requires more system memory (9 GiB) than is available (8 GiB)" }];
    return [200, { message: { content: "ok" }, done: true, done_reason: "stop" }];
  });
  const ollama = { baseUrl: url, extraBody: { think: false, truncate: true, options: { temperature: 0 } } };
  const { details } = await toolWith("ollama/m", { ollama }).execute({ pdf: "scan.pdf" });
  t.strictSame([details.text, details.documents[0].imagePages], ["ok", []]);
  t.strictSame(received[0].body, { model: "m" });
  t.match(received.at(-1), {
    path: "/api/chat",
    body: { think: false, truncate: false, shift: false, options: { temperature: 0, num_ctx: 4096 } },
  });
});
