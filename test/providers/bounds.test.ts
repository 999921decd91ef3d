import { inspect } from "node:util";
import fc from "fast-check";
import t from "tap";
import { redact } from "../../lib/providers/redact.js";
import { root } from "../../scripts/programs.js";
import { runNode } from "../cli/run-program.js";
import { protocols } from "../support/model-protocols.js";
import { failure, httpError, rig, vendors } from "../tool/rig.js";

const each = (text, escapeOne) => [...text].map((character) => escapeOne(character.charCodeAt(0))).join("");
const escapings = [
  (text) => JSON.stringify(text).replaceAll("/", "\\/"),
  (text) => encodeURIComponent(text),
  (text) => each(text, (code) => `\\u${code.toString(16).padStart(4, "0")}`),
  (text) => each(text, (code) => `&#${code};`),
  (text) => text.replace(/[^\w\s]/g, (character) => `&#x${character.charCodeAt(0).toString(16)};`),
];

t.test("a key is masked in any escaping, nested or encoded", async (t) => {
  const keys = fc.stringMatching(/^[A-Za-z0-9/+=_-]{16,40}$/).map((key) => `sk${key}9`);
  const property = fc.property(
    keys,
    fc.array(fc.constantFrom(...escapings), { maxLength: 2 }),
    fc.nat(3),
    (key, escapes, offset) => {
      const echo = offset === 3 ? key : btoa("x".repeat(offset) + key);
      const message = `Bad key ${escapes.reduce((text, escapeAll) => escapeAll(text), echo)} given`;
      return /^Bad key "*.{0,4}\[redacted\].{0,4}"* given$/.test(
        redact(message, { key, headers: {}, url: new URL("http://127.0.0.1") }),
      );
    },
  );
  t.doesNotThrow(() => fc.assert(property, { seed: 1, numRuns: 300 }));
});

t.test("a base URL's password and query reach its server, and no error or result", async (t) => {
  const reply = ({ path, headers, model }) =>
    (model === "m" && httpError(403, `${path} ${headers.authorization} pass/word1`)) || "ok";
  const { toolWith, server, requests } = await rig(t, { reply });
  const baseUrl = `${server.url.replace("//", "//me:pass%2Fword1@")}/v1?sig=SIGNED%2Bvalue`;
  for (const api of ["openai-completions", "anthropic-messages", "google-generative-ai"]) {
    const pdfModel = { primary: "gate/m", fallbacks: ["gate/other"] };
    const gate = { api, baseUrl: api.startsWith("google") ? baseUrl.replace("/v1", "") : baseUrl };
    const result = await toolWith({
      config: { agents: { defaults: { pdfModel } }, models: { providers: { gate } } },
    }).execute({ pdf: "a.pdf" });
    t.match(requests.at(-1), {
      path: /\?sig=SIGNED%2Bvalue$/,
      headers: { authorization: `Basic ${btoa("me:pass/word1")}` },
    });
    t.match(result.details.attempts[0].error, "[redacted]");
    t.notMatch(JSON.stringify(result), new RegExp(`word1|SIGNED|${btoa("me:pass/word1").slice(0, 12)}`));
  }
});

t.test("no error echoes a long argument", async (t) => {
  const { ask } = await rig(t);
  const long = "x".repeat(1e6);
  const schemas = [
    long,
    { description: long },
    { $ref: long.slice(0, 9e4) },
    { properties: { [long.slice(0, 9e4)]: 7 } },
  ];
  const names = ["pdf", "pages", "model", "password", "maxBytesMb", "explore"];
  for (const args of [
    ...names.map((name) => ({ [name]: long })),
    ...schemas.map((schema) => ({ schema })),
    { pdfs: Array(1e4).fill(7) },
    { pages: "x".repeat(9000) },
  ]) {
    const outcome = await ask(args).catch((error) => error);
    t.ok(outcome.code ?? outcome.details.error);
    t.ok(inspect(outcome, { depth: null, maxStringLength: null }).length < 6000, Object.keys(args)[0]);
  }
});

/** Writes `piece` until the client hangs up. */
const endless = (piece) => (response) => {
  response.writeHead(200, { "content-type": "text/event-stream" });
  const write = () => !response.destroyed && response.write(piece, write);
  write();
};

for (const vendor of vendors) {
  t.test(`${vendor}: an endless reply is stopped, and a long one lets other work run`, async (t) => {
    const event = protocols[vendor]
      .events({ text: "y".repeat(50_000), ending: "complete" })
      .find((text) => text.length > 50_000);
    const many = protocols[vendor].events({ text: "word ".repeat(20_000), ending: "complete" }).join("");
    const script = [
      endless("x".repeat(65_536)),
      endless(event),
      { status: 200, body: many, headers: { "content-type": "text/event-stream" } },
    ];
    const { ask } = await rig(t, { model: `${vendor}/m`, reply: (_, index) => script[index] });
    t.match(await failure(ask({}, { onText() {} })), { code: "malformed_reply", message: "a message of over" });
    t.match(await failure(ask({}, { onText() {} })), { code: "malformed_reply", message: "its text is over" });
    let [inTurn, maxInTurn] = [0, 0];
    const onText = () => {
      if (inTurn++ === 0) setImmediate(() => (inTurn = 0));
      maxInTurn = Math.max(maxInTurn, inTurn);
    };
    await ask({}, { onText });
    t.ok(maxInTurn < 5000, `${maxInTurn} pieces in one turn`);
  });
}

t.test("a moment with few descriptors, or none, breaks no SDK and no schema for good", async (t) => {
  const { server, dir } = await rig(t, { reply: () => "{}" });
  for (const spare of [0, 3]) {
    const program = `
      import { closeSync, openSync } from "node:fs";
      import { createPdfTool } from "pdf-pincer/tool";
      const held = [];
      const exhaust = () => {
        try { for (;;) held.push(openSync("/dev/null")); } catch {}
        for (const descriptor of held.splice(0, ${spare})) closeSync(descriptor);
      };
      const release = () => held.splice(0).forEach((descriptor) => closeSync(descriptor));
      const { ANTHROPIC_BASE_URL, GOOGLE_GEMINI_BASE_URL, OPENAI_BASE_URL } = ${JSON.stringify(server.env)};
      let isShort = true;
      // The key is fetched just before the SDK is loaded.
      const keys = { has: () => true, get: async () => (isShort && exhaust(), "key") };
      const env = { ANTHROPIC_BASE_URL, GOOGLE_GEMINI_BASE_URL, OPENAI_BASE_URL };
      const config = { agents: { defaults: { pdfModel: "openai/m", pdfMaxRetries: 0 } } };
      const ask = (args) => createPdfTool({ env, keys, config }).execute({ pdf: ${JSON.stringify(`${dir}/a.pdf`)}, ...args });
      const schema = { type: "object", properties: {} };
      for (const vendor of ${JSON.stringify(vendors)}) await ask({ model: vendor + "/m" }).catch(() => {}).finally(release);
      exhaust();
      await ask({ schema }).catch(() => {}).finally(release);
      isShort = false;
      for (const vendor of ${JSON.stringify(vendors)}) console.log((await ask({ model: vendor + "/m", schema })).details.text);`;
    t.match(await runNode(["--input-type=module", "-e", program], { cwd: root }), { code: 0, stdout: "{}\n{}\n{}\n" });
  }
});
