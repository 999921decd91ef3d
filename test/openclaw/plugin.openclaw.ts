import t from "tap";
import { run } from "../../scripts/programs.js";
import { packTarball } from "../../scripts/release/tarball.js";
import { densePdf, manualPdf } from "../agents/fixtures.js";
import { mark, scanPdf, textPdf } from "../support/documents.js";
import { serve } from "../support/loopback.js";
import { runAgentTurn, textOf } from "../support/openclaw/agent-turn.js";
import { installApart, installOpenClaw } from "../support/openclaw/install.js";
import { analysis, finalAnswer } from "../support/openclaw/mock-model.js";
import { marksIn, range } from "../tool/rig.js";

/** OpenClaw runs npm in an empty home, which lacks the user's settings. */
const npmSettings = Object.fromEntries(
  ["userconfig", "globalconfig", "registry"].map((name) => [
    `npm_config_${name}`,
    run("npm", ["config", "get", name]).trim(),
  ]),
);
const tarball = packTarball();
const call = (name, pdf, more = {}) => ({ name, arguments: { pdf, ...more } });

t.test("installed as a user would, the plugin reads any page, and only what the host would", async (t) => {
  const url = `${(await serve(t, (_, response) => response.end(textPdf()))).url}/a.pdf`;
  const ssrfPolicy = { dangerouslyAllowPrivateNetwork: true, blockedHostnames: ["localhost"] };

  const calls = {
    read: call("pdf_read", "long.pdf", { pages: "50-55" }),
    ask: call("pdf_ask", "long.pdf", { pages: "50-55" }),
    search: call("pdf_search", "long.pdf", { query: "mark-117" }),
    outline: call("pdf_outline", "manual.pdf"),
    scan: call("pdf_read", "scan.pdf"),
    dense: call("pdf_read", "dense.pdf"),
    inbound: call("pdf_read", "media://inbound/sent.pdf"),
    media: call("pdf_read", "../state/media/kept.pdf"),
    outside: call("pdf_read", "../outside.pdf"),
    url: call("pdf_read", url),
    blocked: call("pdf_read", url.replace("127.0.0.1", "localhost")),
  };
  const { answer, toolResults, pdfRequests } = await runAgentTurn({
    openclaw: installOpenClaw(),
    before: [["plugins", "install", `npm-pack:${tarball}`, "--force", "--accept-capabilities"]],
    env: npmSettings,
    config: { tools: { allow: ["pdf-pincer"], toolSearch: false, web: { fetch: { ssrfPolicy } } } },
    files: {
      "long.pdf": textPdf(120),
      "manual.pdf": manualPdf(),
      "scan.pdf": scanPdf(),
      "dense.pdf": densePdf(30, 100),
      "../outside.pdf": textPdf(),
      "../state/media/kept.pdf": textPdf(),
      "../state/media/inbound/sent.pdf": textPdf(),
    },
    calls: Object.values(calls),
  });
  const results = Object.fromEntries(Object.keys(calls).map((name, index) => [name, toolResults[index]]));

  t.equal(answer, finalAnswer);
  t.strictSame(marksIn(results.read), range(50, 55));
  t.strictSame(marksIn(textOf(pdfRequests[0])), range(50, 55));
  t.match(results, {
    ask: analysis,
    search: `⟦Page 117⟧ ${mark(117)}`,
    outline: "Harbour fees",
    scan: "its image follows",
    dense: /To read on, ask again with pages: "2-30"/,
    inbound: mark(1),
    media: mark(1),
    outside: "not under an allowed directory",
    url: mark(1),
    blocked: /blocked/i,
  });
});

t.test("confined to a working folder, it is refused exactly what the host's own tool is", async (t) => {
  const dir = t.testdir({
    workspace: { "a.pdf": textPdf() },
    task: { "a.pdf": textPdf(), "link.pdf": t.fixture("symlink", "../workspace/a.pdf") },
    state: { media: { "kept.pdf": textPdf(), inbound: { "sent.pdf": textPdf() } } },
  });
  const allowed = ["a.pdf", "media://inbound/sent.pdf", `${dir}/state/media/inbound/sent.pdf`];
  const { url } = await serve(t, (_, response) => response.end(textPdf()));
  const refused = ["link.pdf", `${dir}/workspace/a.pdf`, `${dir}/state/media/kept.pdf`, url];
  const models = { model: "mock/driver", pdfModel: { primary: "mock/vision" } };
  const { toolResults } = await runAgentTurn({
    openclaw: installOpenClaw(),
    env: { OPENCLAW_STATE_DIR: `${dir}/state` },
    config: {
      agents: { defaults: { workspace: `${dir}/workspace`, cwd: `${dir}/task`, skipBootstrap: true, ...models } },
      tools: { allow: ["pdf", "pdf_ask"], toolSearch: false, fs: { workspaceOnly: true } },
      plugins: {
        allow: ["document-extract", "pdf-pincer"],
        load: { paths: [installApart(tarball)] },
        slots: { memory: "none" },
      },
    },
    files: {},
    calls: ["pdf", "pdf_ask"].flatMap((name) => [...allowed, ...refused].map((pdf) => call(name, pdf))),
  });
  const expected = [...allowed.map(() => analysis), ...refused.map(() => /not under an allowed|Blocked/)];
  t.match(toolResults, [...expected, ...expected]);
});
