import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { once } from "node:events";
import { inspect } from "node:util";
import t from "tap";
import { failure, httpError, rig, tokensIn, vendors } from "../tool/rig.js";

const stallMidBody = (response) => response.writeHead(200, { "content-type": "application/json" }).write("{");

const failures = [
  [httpError(401, "bad key"), "model_auth", "HTTP 401: bad key"],
  [httpError(402), "model_auth", "HTTP 402"],
  [{ status: 400, body: { error: { details: [{ reason: "API_KEY_INVALID" }] } } }, "model_auth", "HTTP 400"],
  [httpError(404, "no such model"), "model_rejected", "no such model"],
  [httpError(429), "model_rate_limit", "HTTP 429"],
  [httpError(529), "model_unavailable", "HTTP 529"],
  [{ status: 503, body: "{broken", headers: { "content-type": "application/json" } }, "model_unavailable", "HTTP 503"],
  [{ status: 307, headers: { location: "/v1/messages" } }, "model_rejected", "HTTP 307"],
  [(response) => response.destroy(), "model_unavailable", "the connection to 127.0.0.1"],
  [{ status: 200, body: "<html>Welcome</html>" }, "malformed_reply", "text/html"],
  [{ status: 200, body: {} }, "malformed_reply", "malformed"],
  [httpError(200, "upstream died"), "model_unavailable", "upstream died"],
  [" \n", "empty_reply", "returned no text"],
  [{ text: "", ending: "truncated" }, "empty_reply", "output limit"],
  [{ text: "I", ending: "refused" }, "refused", "refused to answer"],
];

for (const vendor of vendors) {
  const model = `${vendor}/m`;

  t.test(`${vendor}: each failure is recognised, and asked only once`, async (t) => {
    const reply = (_, index) => failures[index][0];
    const { ask, requests } = await rig(t, { model, reply });
    for (const [index, [, code, message]] of failures.entries()) {
      const error = await failure(ask());
      t.match(error, { code, message, attempts: [{ provider: vendor, model: "m", error: message }] });
      t.match(error.message, new RegExp(`^PDF model failed \\(${model}\\).*a\\.pdf`));
      t.equal(requests.length, index + 1);
    }
  });

  t.test(`${vendor}: the deadline covers a silent server, a stalled body and a stalled stream`, async (t) => {
    let stall;
    const { askInHaste } = await rig(t, { model, reply: () => stall });
    for (const [reply, onText] of [
      [() => {}],
      [stallMidBody],
      [{ beforeEnd: (response) => once(response, "close") }, () => {}],
    ]) {
      stall = reply;
      t.match(await failure(askInHaste({}, { onText })), { code: "model_timeout", message: "timed out after 200 ms" });
    }
  });

  t.test(`${vendor}: a reply that is cut off is returned and flagged`, async (t) => {
    const { ask } = await rig(t, {
      model,
      reply: () => ({ text: "The total is", inputTokens: 120, ending: "truncated" }),
    });
    for (const options of [{}, { onText() {} }]) {
      const { content, details } = await ask({}, options);
      t.match(details, { text: "The total is", truncated: true, usage: { inputTokens: 120, outputTokens: 7 } });
      t.match(content[1].text, "cut off");
    }
  });

  t.test(`${vendor}: Retry-After is honoured within its bound`, async (t) => {
    const times = [];
    const script = [
      httpError(429, "wait", { "retry-after": "0.2" }),
      "first",
      httpError(429, "wait", { "retry-after": "3600" }),
    ];
    const reply = (_, index) => times.push(performance.now()) && script[index];
    const { ask } = await rig(t, { model: [model, "local/vision"], reply, defaults: { pdfMaxRetries: 2 } });
    t.match((await ask()).details, { model, text: "first" });
    t.ok(times[1] - times[0] >= 195);
    t.match((await ask()).details, { model: "local/vision", attempts: [{ error: "HTTP 429" }] });
  });

  t.test(`${vendor}: an abort rejects with its reason, closes the request and asks no one else`, async (t) => {
    const controller = new AbortController();
    let closed;
    const reply = () => (response) => {
      closed = once(response, "close");
      controller.abort(new Error("enough"));
    };
    const { ask, requests } = await rig(t, { model: [model, "local/vision"], reply });
    t.equal(await failure(ask({}, controller)), controller.signal.reason);
    await closed;
    t.equal(await failure(ask({}, controller)), controller.signal.reason);
    t.equal(requests.length, 1);
  });

  t.test(`${vendor}: a key that the server quotes reaches no error`, async (t) => {
    const reply = ({ headers }) => httpError(401, `Rejected: ${headers.authorization ?? headers["x-goog-api-key"]}`);
    const error = await failure((await rig(t, { model, reply })).ask());
    t.match(error.message, "[redacted]");
    t.notMatch(inspect(error, { depth: null, showHidden: true }), "test-key");
  });
}

t.test("failures move the chain on, and when all fail one error lists each cause", async (t) => {
  const model = ["anthropic/a", "google/g", "openai/o"];
  const script = [httpError(500, "boom"), "", "third", httpError(500, "boom"), "", httpError(400, "nope")];
  const { ask, requests } = await rig(t, { model, reply: (_, index) => script[index], defaults: { pdfMaxRetries: 2 } });
  const { details } = await ask();
  t.match(details, {
    model: "openai/o",
    native: false,
    text: "third",
    usage: { inputTokens: tokensIn(requests.slice(1)) },
  });
  t.strictSame(details.attempts, [
    { provider: "anthropic", model: "a", error: "HTTP 500: boom" },
    { provider: "google", model: "g", error: "the model returned no text" },
  ]);
  t.match(await failure(ask()), {
    code: "all_models_failed",
    message: /\(3\): anthropic\/a: HTTP 500: boom \| google\/g: .*no text \| openai\/o: HTTP 400: nope.*a\.pdf/,
  });
});

t.test("the last model is retried, a bounded number of times, and each try is published", async (t) => {
  const events = [];
  const listen = (event) => events.push(event);
  subscribe("pdf-pincer:attempt", listen);
  t.teardown(() => unsubscribe("pdf-pincer:attempt", listen));
  const reply = (_, index) => (index === 1 ? "ok" : httpError(503));
  const { ask, requests } = await rig(t, { reply, defaults: { pdfMaxRetries: 2, pdfMaxRetryAfterMs: 10 } });
  t.equal((await ask()).details.text, "ok");
  t.match(events, [
    { provider: "openai", model: "m", native: false, retry: 0, outcome: "model_unavailable", status: 503 },
    { retry: 1, outcome: "ok", durationMs: Number, usage: { outputTokens: 7 } },
  ]);
  t.notMatch(JSON.stringify(events), /test-key|MARK/);
  await failure(ask());
  t.equal(requests.length, 2 + 3);
});

t.test("a kept connection that the server has closed is not held against the model", async (t) => {
  const reply = (_, index) => (index === 1 ? (response) => response.destroy() : "ok");
  const { ask } = await rig(t, { model: ["openai/m", "local/vision"], reply, defaults: { pdfMaxRetries: 1 } });
  await ask();
  t.equal((await ask()).details.model, "openai/m");
});

t.test("an abort ends a wait for Retry-After", async (t) => {
  const controller = new AbortController();
  const reply = () => setTimeout(() => controller.abort(), 50) && httpError(429, "wait", { "retry-after": "600" });
  const { ask } = await rig(t, { reply, defaults: { pdfMaxRetries: 1, pdfMaxRetryAfterMs: 1e6 } });
  t.equal(await failure(ask({}, controller)), controller.signal.reason);
});

t.test("a key that failed is not tried on the provider's other models", async (t) => {
  const reply = ({ vendor }) => (vendor === "anthropic" ? httpError(401) : "ok");
  const { ask, requests } = await rig(t, { model: ["anthropic/a", "anthropic/b", "openai/o"], reply });
  t.equal((await ask()).details.attempts.length, 2);
  t.equal(requests.map(({ model }) => model).join(), "a,o");
});

t.test("a refusal moves on only if the operator allows it", async (t) => {
  const reply = ({ model }) => (model === "a" ? { ending: "refused" } : "ok");
  for (const pdfFallbackOnRefusal of [false, true]) {
    await t.test(String(pdfFallbackOnRefusal), async (t) => {
      const { ask } = await rig(t, { model: ["anthropic/a", "openai/o"], reply, defaults: { pdfFallbackOnRefusal } });
      if (pdfFallbackOnRefusal) t.match((await ask()).details, { text: "ok", attempts: [{ error: "refused" }] });
      else t.match(await failure(ask()), { code: "refused" });
    });
  }
});
