// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the config's own references to variables
import { createPdfTool, loadConfig, skippedModels } from "pdf-pincer/tool";
import t from "tap";
import { failure, marksIn, rig } from "../tool/rig.js";

const openclawJson = `\ufeff// My assistant\r
{
  env: { vars: { PAGES: "1" } },
  channels: { chat: { token: "\${NOT_SET}" } },
  agents: { defaults: { workspace: "~/w", pdfModel: { primary: 'mine/big', }, pdfMaxPages: "\${PAGES}", imageModel: null } },
  models: { mode: "merge", providers: {
    mine: { baseUrl: "\${URL}/", api: "ollama", apiKey: "\${KEY}", headers: { "X-Team": "$\${literal}" },
            models: [{ id: "big", name: "Big", cost: { input: 0 }, maxTokens: 9000 }] },
    cloud: { baseUrl: "\${ALSO_NOT_SET}", api: "bedrock-converse-stream", apiKey: { source: "exec", id: "vault" } },
  } },
}`;

t.test("a user's own openclaw.json works as it is", async (t) => {
  const { toolWith, dir, server, requests } = await rig(t, { files: { "openclaw.json": openclawJson } });
  const env = { URL: server.url, KEY: "my-key\n" };
  const config = await loadConfig(`${dir}/openclaw.json`, { env });
  await toolWith({ config, env }).execute({ pdf: "a.pdf" });
  t.match(requests[0], {
    model: "big",
    headers: { authorization: /^Bearer my-key$/, "x-team": /^\$\{literal\}$/ },
    body: { max_tokens: 9000 },
  });
  t.strictSame(marksIn(requests[0].text), [1]);
  t.strictSame(skippedModels({ config, env: { URL: server.url } }), ["mine/big: no key: set KEY"]);
});

t.test("a bad value's error names its key", async (t) => {
  const withDefaults = (defaults) => ({ agents: { defaults } });
  const withProvider = (mine) => ({ ...withDefaults({ pdfModel: "mine/m" }), models: { providers: { mine } } });
  for (const [config, message] of [
    [withDefaults({ pdfMaxPages: 0 }), "agents.defaults.pdfMaxPages must be a whole number from 1"],
    [
      withDefaults({ pdfMaxPages: "${N}" }),
      "pdfMaxPages must be a whole number from 1 up, but the variable N is not set",
    ],
    [withDefaults({ pdfMaxMb: "ten" }), "agents.defaults.pdfMaxMb must be a number above 0"],
    [withDefaults({ pdfModel: 7 }), "agents.defaults.pdfModel must be"],
    [
      withDefaults({ pdfModel: "gpt" }),
      'agents.defaults.pdfModel cannot be used: "gpt" must be written as provider/model',
    ],
    [withDefaults({ pdfModel: { fallbacks: "a/b" } }), "agents.defaults.pdfModel.fallbacks must be a list"],
    [withProvider({ models: [{}] }), "models.providers.mine.models[0].id must be a string"],
    [withProvider({ baseUrl: "localhost:1" }), "models.providers.mine.baseUrl must be an http"],
    [withProvider({ baseUrl: "http://127.0.0.1:1", api: "opneai" }), "models.providers.mine.api must be one of"],
    [{ models: { $include: "./models.json5" } }, "models.$include is not supported"],
    [[], "the config must be an object"],
  ]) {
    t.throws(() => createPdfTool({ config, env: {} }), { code: "invalid_config", message });
  }
});

t.test("a config file's error names the file, and quotes no secret", async (t) => {
  const dir = t.testdir({
    "syntax.json": '{ apiKey: "swordfish"\n b: 1 }',
    "value.json": '{ models: { providers: { a: { apiKey: ["swordfish"] } } } }',
    "empty.json": "\n",
    "utf16.json": Buffer.from("\ufeff{}", "utf16le"),
  });
  for (const [name, cause] of [
    ["syntax.json", /at 2:2/],
    ["value.json", /models\.providers\.a\.apiKey/],
    ["utf16.json", /save it as UTF-8/],
    ["empty.json", /it is empty/],
    ["absent.json", /no such file/],
  ]) {
    const error = await failure(loadConfig(`${dir}/${name}`, { env: {} }));
    t.match(error, { code: "invalid_config", message: cause });
    t.match(error.message, name);
    t.notMatch(error.message, "swordfish");
  }
});
