import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, writeFileSync } from "node:fs";
import t from "tap";
import { root, withoutLoaders } from "../../scripts/programs.js";
import { lockedPdf, pdfOf, textPdf } from "../support/documents.js";
import { httpError, imagesIn, marksIn, rig } from "../tool/rig.js";
import { cli, runNode } from "./run-program.js";

async function setUp(t, options = {}) {
  const { dir, server, requests } = await rig(t, options);
  const { OPENAI_API_KEY, OPENAI_BASE_URL } = server.env;
  const keyed = { OPENAI_API_KEY, OPENAI_BASE_URL };
  const ask = (args, env = keyed) => runNode([cli, "ask", ...args], { cwd: dir, env });
  return { ask, dir, server, requests, keyed };
}

t.test("the answer goes to stdout, and failures and omissions to stderr", async (t) => {
  const reply = ({ vendor }) => (vendor === "openai" ? "It is long." : httpError(401, "bad \x1b[2J key"));
  const { ask, server, requests } = await setUp(t, { reply, files: { "long.pdf": textPdf(25) } });
  const { code, stdout, stderr } = await ask(["long.pdf", "a.pdf", "--prompt", "How long?"], server.env);
  t.strictSame([code, stdout], [0, "It is long.\n"]);
  t.match(stderr, /anthropic.*failed: HTTP 401.*Left out: pages 21-25/s);
  t.notMatch(stderr, "\x1b");
  t.equal(requests.at(-1).parts.at(-1).text, "How long?");
});

t.test("the answer is printed as it comes, with no control sequence for a terminal", async (t) => {
  let printed;
  const reply = () => ({ text: "\x1b]0;title\x07early", beforeEnd: () => printed });
  const { dir, keyed } = await setUp(t, { reply });
  const asTerminal = "--import=data:text/javascript,process.stdout.isTTY=true";
  const child = spawn(...withoutLoaders(process.execPath, [asTerminal, cli, "ask", "a.pdf"]), { cwd: dir, env: keyed });
  printed = once(child.stdout, "data");
  t.equal(String(await printed).trim(), "\ufffd]0;title\ufffdearly");
  t.strictSame(await once(child, "exit"), [0, null]);
});

t.test("--config, --model, --pages, --extract, --password-file and --json", async (t) => {
  const files = { "locked.pdf": pdfOf(["text", "text"], { passwords: { user: "p w" } }), "pw.txt": "p w\r\n" };
  const { ask, dir, server, requests } = await setUp(t, { files });
  writeFileSync(
    `${dir}/c.json5`,
    `{ models: { providers: { anthropic: { baseUrl: '${server.url}', apiKey: '\${K}' } } } }`,
  );
  const flags = "--config c.json5 --model anthropic/x --pages 2 --extract --password-file pw.txt --json";
  const { stdout } = await ask(["locked.pdf", ...flags.split(" ")], { K: "from-env" });
  t.match(JSON.parse(stdout), { content: [{ text: "ANSWER" }], details: { model: "anthropic/x", native: false } });
  t.strictSame(marksIn(requests[0].text), [2]);
});

t.test("--schema takes a file or JSON, and prints validated JSON", async (t) => {
  const schema = '{"type":"object","required":["n"]}';
  const { ask } = await setUp(t, { files: { "s.json": `\ufeff${schema}` }, reply: () => '```json\n{"n":1}\n```' });
  for (const source of ["s.json", schema])
    t.equal((await ask(["a.pdf", "--schema", source])).stdout, '{\n  "n": 1\n}\n');
});

t.test("--all-pages shows progress", async (t) => {
  const { ask } = await setUp(t, { files: { "a.pdf": textPdf(45) } });
  t.match(await ask(["a.pdf", "--all-pages"]), { code: 0, stdout: /^ANSWER\n$/, stderr: /Read 45 of 45 pages\n$/ });
});

t.test("--dry-run needs no key and sends nothing", async (t) => {
  const { ask, dir, server, requests } = await setUp(t, { files: { "a.pdf": pdfOf(["text", "scan"]) } });
  const keyless = await ask(["a.pdf", "--dry-run", "--prompt", "Why?", "--output-dir", "out"], {});
  t.match(keyless, { code: 0, stdout: /MARK-001.*PNG image of page 2.*Why\?\n$/s });
  t.strictSame(readdirSync(`${dir}/out`), ["1-page-2.png"]);
  const native = await ask(["a.pdf", "--dry-run", "--json"], server.env);
  t.match(JSON.parse(native.stdout), {
    model: "anthropic/",
    requests: [[{ type: "pdf", name: "a.pdf" }, { type: "text" }]],
  });
  t.equal(requests.length, 0);
});

t.test("each failure has a message and an exit code", async (t) => {
  const { ask } = await setUp(t, {
    files: { "locked.pdf": lockedPdf("pw"), "empty.json": "{}", "typo.json": '{"type":"Object"}' },
  });
  for (const [args, code, stderr, env] of [
    [[], 2, "requires a PDF"],
    [["ftp://127.0.0.1/a.pdf"], 2, "Unsupported PDF reference"],
    [["a.pdf", "--schema", "empty.json"], 2, "empty.json"],
    [["a.pdf", "--schema", "typo.json"], 2, /typo\.json: .*\/type must be.*object/],
    [["a.pdf"], 1, /No model.*ANTHROPIC_API_KEY.*--dry-run/, {}],
    [["empty.json"], 3, "Expected PDF but got JSON"],
    [["locked.pdf"], 4, /locked\.pdf.*password/],
  ]) {
    t.match(await ask(args, env), { code, stderr, stdout: /^$/ }, args.join(" "));
  }
});

t.test("npm start's script uses its sample or the user's file, with a key or without", async (t) => {
  const { dir, keyed, requests } = await setUp(t);
  const start = (args, env) =>
    runNode(["--import", "tsx", "scripts/start.ts", ...args], { cwd: root, env: { INIT_CWD: dir, ...env } });
  t.match(await start([], keyed), { code: 0, stdout: /^ANSWER\n$/ });
  t.match(requests[0].text, "Harbour office report");
  t.equal(imagesIn(requests[0]).length, 1);
  t.match(await start(["a.pdf"], {}), { code: 0, stdout: /MARK-002/, stderr: /No key.*OPENAI_API_KEY/ });
});
