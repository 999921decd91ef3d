import t from "tap";
import { failure, range, rig, vendors } from "../tool/rig.js";

const limitIn = ({ body }) => body.max_tokens ?? body.max_completion_tokens ?? body.generationConfig?.maxOutputTokens;

t.test("each server gets its own credentials, and nothing from process.env", async (t) => {
  const ambient = "Authorization: Bearer ambient\nX-Extra: ambient";
  t.intercept(process, "env", {
    value: {
      ...process.env,
      ...Object.fromEntries(
        [
          "ANTHROPIC_API_KEY",
          "ANTHROPIC_AUTH_TOKEN",
          "GOOGLE_API_KEY",
          "GOOGLE_CLOUD_PROJECT",
          "OPENAI_API_KEY",
          "OPENAI_ORG_ID",
          "OPENAI_PROJECT_ID",
        ].map((name) => [name, "ambient"]),
      ),
      ANTHROPIC_CUSTOM_HEADERS: ambient,
      OPENAI_CUSTOM_HEADERS: ambient,
      GOOGLE_GENAI_USE_VERTEXAI: "true",
    },
  });
  const { ask, requests, server, toolWith } = await rig(t);
  for (const model of [...vendors, "local"]) await ask({ model: `${model}/m` });
  const gateway = { baseUrl: `${server.url}/v1`, api: "anthropic-messages", apiKey: "gateway-key" };
  await toolWith({ config: { models: { providers: { gateway } } } }).execute({ pdf: "a.pdf", model: "gateway/m" });
  t.strictSame(
    requests.map(({ headers }) =>
      Object.values(headers)
        .filter((value) => /key|ambient|transport/.test(value))
        .join(),
    ),
    ["Bearer anthropic-test-key", "google-test-key", "Bearer openai-test-key", "", "Bearer gateway-key"],
  );
  t.ok(requests[0].headers["anthropic-version"]);
  t.equal(toolWith({ config: {}, env: {} }), null);
});

t.test("a host's key is fetched for each request", async (t) => {
  const { toolWith, server, requests } = await rig(t);
  const supply = ["first-key", "second-key"];
  const keys = { has: (provider) => provider === "openai", get: async () => supply.shift() };
  const tool = toolWith({ env: { OPENAI_BASE_URL: `${server.url}/v1` }, keys });
  await tool.execute({ pdf: "a.pdf" });
  await tool.execute({ pdf: "a.pdf" });
  t.match(await failure(tool.execute({ pdf: "a.pdf" })), { code: "model_auth" });
  t.equal(requests.map(({ headers }) => headers.authorization).join(), "Bearer first-key,Bearer second-key");
});

t.test("the output limit is the lower of the operator's and the model's", async (t) => {
  const models = [{ id: "small", maxTokens: 1000 }];
  const providers = Object.fromEntries(vendors.map((vendor) => [vendor, { models }]));
  for (const [pdfMaxTokens, expected] of [
    [undefined, [32_000, 1000, undefined, 1000, undefined, 1000]],
    [64_000, [64_000, 1000, 64_000, 1000, 64_000, 1000]],
  ]) {
    await t.test(String(pdfMaxTokens), async (t) => {
      const { ask, requests } = await rig(t, { providers, defaults: { pdfMaxTokens } });
      for (const vendor of vendors) for (const id of ["m", "small"]) await ask({ model: `${vendor}/${id}` });
      t.strictSame(requests.map(limitIn), expected);
      t.match(requests.at(-1).body, { max_completion_tokens: 1000, store: false });
    });
  }
});

t.test("requests share a connection, and are bounded in number", async (t) => {
  const ports = new Set();
  const waiting = [];
  let [running, most] = [0, 0];
  const reply = async () => {
    most = Math.max(most, ++running);
    // Requests are answered in pairs.
    await new Promise((resolve) => waiting.push(resolve) === 2 && waiting.splice(0).map((release) => release()));
    running--;
    return { beforeEnd: (response) => ports.add(response.socket.remotePort) };
  };
  const { ask } = await rig(t, { reply, defaults: { pdfMaxConcurrentRequests: 2 } });
  await Promise.all(range(1, 8).map(() => ask({}, { onText() {} })));
  t.equal(most, 2);
  t.ok(ports.size <= 3, `${ports.size} connections`);
});

t.test("reasoning is left out of the answer and counted in the usage", async (t) => {
  const bodies = {
    anthropic: {
      content: [
        { type: "thinking", thinking: "hm" },
        { type: "text", text: "4" },
        { type: "text", text: "2" },
      ],
      stop_reason: "end_turn",
      usage: { input_tokens: 1, cache_creation_input_tokens: 3, cache_read_input_tokens: 6, output_tokens: 5 },
    },
    google: {
      candidates: [{ content: { parts: [{ text: "hm", thought: true }, { text: "42" }] }, finishReason: "STOP" }],
      usageMetadata: {
        promptTokenCount: 10,
        cachedContentTokenCount: 6,
        candidatesTokenCount: 1,
        thoughtsTokenCount: 4,
      },
    },
    openai: {
      choices: [{ message: { content: "42", reasoning_content: "hm" }, finish_reason: "stop" }],
      usage: { prompt_tokens: 10, prompt_tokens_details: { cached_tokens: 6 }, completion_tokens: 5 },
    },
  };
  const { ask } = await rig(t, { reply: ({ vendor }) => ({ status: 200, body: bodies[vendor] }) });
  for (const vendor of vendors) {
    const { text, usage } = (await ask({ model: `${vendor}/m` })).details;
    t.strictSame({ text, ...usage }, { text: "42", inputTokens: 10, outputTokens: 5, cachedInputTokens: 6 });
  }
});

t.test("the other forms of a refusal are recognised", async (t) => {
  const bodies = {
    google: { promptFeedback: { blockReason: "OTHER" } },
    openai: { choices: [{ message: { content: null, refusal: "I cannot" }, finish_reason: "stop" }] },
  };
  const { ask } = await rig(t, { reply: ({ vendor }) => ({ status: 200, body: bodies[vendor] }) });
  t.match(await failure(ask({ model: "google/m" })), { code: "refused", message: "OTHER" });
  t.match(await failure(ask()), { code: "refused", message: "I cannot" });
});

t.test("Anthropic's citations and prompt caching are options", async (t) => {
  const cited = {
    type: "page_location",
    document_index: 0,
    start_page_number: 1,
    end_page_number: 3,
    cited_text: "Fees",
  };
  const body = { content: [{ type: "text", text: "{}", citations: [cited] }], stop_reason: "end_turn" };
  const providers = { anthropic: { citations: true, promptCache: "1h" } };
  const { ask, toolWith, dir, requests } = await rig(t, {
    model: "anthropic/m",
    providers,
    reply: () => ({ status: 200, body }),
  });
  t.strictSame((await ask()).details.citations, [{ pdf: `${dir}/a.pdf`, pages: "1-2", text: "Fees" }]);
  await ask({ schema: { type: "object", properties: {} } });
  await toolWith({ config: {} }).execute({ pdf: "a.pdf" });
  const cache = { type: "ephemeral", ttl: "1h" };
  t.strictSame(
    requests.map(({ body }) => body.messages[0].content[0]).map((block) => [block.citations, block.cache_control]),
    [
      [{ enabled: true }, cache],
      [undefined, cache],
      [undefined, undefined],
    ],
  );
});
