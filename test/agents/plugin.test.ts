import { readFileSync } from "node:fs";
import t from "tap";
import plugin from "../../dist/openclaw/index.js";
import { root } from "../../scripts/programs.js";
import { textPdf } from "../support/documents.js";
import { startModelServer } from "../support/model-server.js";
import { bookmarkedPdf } from "./fixtures.js";

// What real OpenClaw cannot be made to do without Docker or a login. test/openclaw/ has the rest.

function toolsFor(
  context,
  { session, pluginConfig, loadWebMedia = async () => ({ buffer: textPdf() }) } = {} as never,
) {
  const warnings = [];
  let tools;
  plugin.register({
    pluginConfig,
    logger: { warn: (message) => warnings.push(message) },
    registerTool: (factory) => {
      tools = factory({ workspaceDir: "/workspace", fsPolicy: { workspaceOnly: true }, ...context });
    },
    runtime: {
      agent: { session: { getSessionEntry: () => session } },
      media: { loadWebMedia },
      state: { resolveStateDir: () => "/state" },
    },
  });
  return { tools, warnings };
}

const configFor = (provider) => ({
  agents: { defaults: { pdfModel: "own/m" } },
  models: { providers: { own: provider } },
});

t.test("a sandboxed session gets no tools", async (t) => {
  t.equal(toolsFor({ sandboxed: true }).tools, null);
});

t.test("the manifest names every tool, and pdf_ask uses the host's key", async (t) => {
  const server = await startModelServer();
  t.teardown(() => server.close());
  const { tools } = toolsFor({
    config: configFor({ baseUrl: `${server.url}/v1` }),
    hasAuthForProvider: (provider) => provider === "own",
    resolveApiKeyForProvider: async () => "from-a-profile",
  });
  t.strictSame(
    tools.map(({ name }) => name),
    JSON.parse(readFileSync(`${root}openclaw.plugin.json`, "utf8")).contracts.tools,
  );
  t.match(await tools.at(-1).execute("call", { pdf: "a.pdf" }), { content: [{ text: "ANSWER" }] });
  t.equal(server.requests[0].headers.authorization, "Bearer from-a-profile");
});

t.test("a model that only the host can reach costs pdf_ask, and not the others", async (t) => {
  const { tools, warnings } = toolsFor({ config: configFor({ api: "bedrock-converse-stream" }) });
  t.equal(tools.length, 3);
  t.match(warnings, [/pdf_ask.*models\.providers\.own\.api/]);
});

t.test("a session's own folder takes the workspace's place", async (t) => {
  const asked = [];
  const loadWebMedia = async (source, { localRoots }) => {
    asked.push([source, localRoots]);
    throw Object.assign(new Error("refused"), { code: "path-not-allowed" });
  };
  const context = { sessionKey: "s", fsPolicy: { workspaceOnly: true, readOnlyRoots: ["/attached"] } };
  const { tools } = toolsFor(context, { session: { spawnedCwd: "/task" }, loadWebMedia });
  await t.rejects(tools[0].execute("call", { pdf: "a.pdf" }), { message: "/task/a.pdf: refused" });
  t.strictSame(asked, [["/task/a.pdf", ["/task", "/attached"]]]);
});

t.test("the plugin's own settings choose OCR's languages and their folder", async (t) => {
  const ocrDataDir = t.testdir({ "xyz.traineddata": "" });
  t.throws(() => toolsFor({}, { pluginConfig: { pdfOcr: ["abc"], ocrDataDir } }), /abc.*at hand.*xyz/);
});

t.test("a reply in Chinese still fits the host's limit, which counts each character as four", async (t) => {
  const buffer = bookmarkedPdf(1, Array(200).fill(["港口费用".repeat(20), 1]));
  const { tools } = toolsFor({}, { loadWebMedia: async () => ({ buffer }) });
  const [{ text }] = (await tools[2].execute("call", { pdf: "a.pdf" })).content;
  t.ok(text.replace(/\p{sc=Han}/gu, "four").length < 16_000);
  t.match(text, "ask again with cursor");
});
