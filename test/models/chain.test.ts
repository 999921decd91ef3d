import { createPdfTool, skippedModels } from "pdf-pincer/tool";
import t from "tap";
import { chooseModels, modelsForCall } from "../../lib/models/chain.js";
import { parseConfig } from "../../lib/models/config.js";
import { isLocalUrl } from "../../lib/models/local-address.js";
import { nameOf } from "../../lib/models/model.js";
import { failure, httpError, rig } from "../tool/rig.js";

// Choosing is pure: nothing here is ever contacted.
const keys = { a: { ANTHROPIC_API_KEY: "a" }, g: { GEMINI_API_KEY: "g" }, o: { OPENAI_API_KEY: "o" } };
const all = { ...keys.o, ...keys.g, ...keys.a };
const models = [
  { id: "text", input: ["text"] },
  { id: "eyes", input: ["text", "image"] },
  { id: "lens", input: ["text", "image"] },
];
const local = { baseUrl: "http://127.0.0.1:1/v1", models };
const remote = { baseUrl: "https://models.example/v1", models };
const written = { primary: "anthropic/p", fallbacks: ["google/f", "openai/f"] };

const rows = [
  ["nothing", {}, ""],
  ["a blank key", { env: { OPENAI_API_KEY: " " } }, ""],
  ["pdfModel alone", { env: all, pdfModel: "openai/p", imageModel: "google/i", session: "anthropic/s" }, "openai/p"],
  ["fallbacks in order", { env: all, pdfModel: written }, "anthropic/p google/f openai/f"],
  ["only those with a key", { env: keys.o, pdfModel: written }, "openai/f"],
  ["only fallbacks", { env: all, pdfModel: { fallbacks: ["google/f", "Google/f"] } }, "google/f"],
  ["imageModel", { env: keys.g, pdfModel: "openai/p", imageModel: "google/i", model: "google/m" }, "google/i"],
  ["the session's", { env: all, session: "openai/s", model: "google/m" }, "openai/s"],
  ["the default", { env: keys.g, session: "openai/s", model: { primary: "google/m" } }, "google/m"],
  ["its provider's vision model", { env: all, session: "local/text", providers: { local } }, "local/eyes"],
  ["itself if it sees", { session: "local/lens", providers: { local } }, "local/lens"],
  ["keys, native first", { env: all }, "anthropic/claude-opus-5 google/gemini-flash-latest openai/gpt-6-astra"],
  ["then configured servers", { env: keys.o, providers: { local } }, "openai/gpt-6-astra local/eyes"],
  ["a key in the config", { providers: { google: { apiKey: "g", models } } }, "google/eyes"],
  [
    "a remote server needs a key",
    { env: all, pdfModel: "far/eyes", imageModel: "openai/i", providers: { far: remote } },
    "openai/i",
  ],
  ["and can have one", { pdfModel: "far/org/m", providers: { far: { ...remote, apiKey: "k" } } }, "far/org/m"],
  ["a vendor needs a key anywhere", { pdfModel: "anthropic/p", providers: { anthropic: local } }, ""],
  ["the host's keys", { pdfModel: written, keys: { has: (id) => id === "google" } }, "google/f"],
  ["spaces and case", { env: all, pdfModel: " OpenAI / GPT-x " }, "openai/GPT-x"],
  ["a listed id in another case", { pdfModel: "local/LENS", providers: { local } }, "local/lens"],
  ["an alias", { env: all, pdfModel: "Fast", models: { "google/f": { alias: "fast" } } }, "google/f"],
  ["a bare id that is listed", { pdfModel: "lens", providers: { local } }, "local/lens"],
  ["a named model", { env: all, pdfModel: written, named: "openai/n" }, "openai/n google/f openai/f"],
  ["named, and a fallback", { env: all, pdfModel: written, named: "openai/f" }, "openai/f google/f"],
  ["named without a provider", { env: all, pdfModel: "google/p", named: "n" }, "google/n"],
  ["named, with nothing written", { env: all, named: "openai/n" }, "openai/n"],
];

t.test("the chain", async (t) => {
  for (const [title, { env = {}, session, providers, keys, named, ...defaults }, expected] of rows) {
    const config = parseConfig({ agents: { defaults }, models: { providers } }, env);
    const context = { config, sessionModel: session, keys };
    t.equal(modelsForCall(chooseModels(context), context, named).map(nameOf).join(" "), expected, title);
  }
});

t.test("no usable model means no tool, and the reason can be had", async (t) => {
  const options = { env: {}, config: { agents: { defaults: { pdfModel: "anthropic/p", model: "nobody/m" } } } };
  t.equal(createPdfTool(options), null);
  t.strictSame(skippedModels(options), [
    "anthropic/p: no key: set ANTHROPIC_API_KEY",
    "nobody/m: unknown provider: set models.providers.nobody.baseUrl",
  ]);
});

t.test("which servers need no key", async (t) => {
  const isLocal = (host) => isLocalUrl(new URL(`http://${host}`));
  for (const host of ["localhost", "[::1]", "192.168.1.9", "ollama", "host.docker.internal"]) t.ok(isLocal(host), host);
  for (const host of ["localhost.example", "203.0.113.9", "172.32.0.1", "[2001:db8::1]"]) t.notOk(isLocal(host), host);
});

t.test("a named model that fails is not replaced by one that nobody chose", async (t) => {
  const { toolWith, requests } = await rig(t, { reply: () => httpError(404) });
  const tool = toolWith({ config: {} });
  t.match(await failure(tool.execute({ pdf: "a.pdf", model: "openai/n" })), { code: "model_rejected" });
  t.match(await failure(tool.execute({ pdf: "a.pdf", model: "nobody/n" })), { code: "no_model", message: "nobody" });
  t.equal(requests.length, 1);
});
