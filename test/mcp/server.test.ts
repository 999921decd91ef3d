import { once } from "node:events";
import { availableParallelism } from "node:os";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import t from "tap";
import { withoutLoaders } from "../../scripts/programs.js";
import { manualPdf } from "../agents/fixtures.js";
import { cli, runNode } from "../cli/run-program.js";
import { mark, scanPdf, textPdf } from "../support/documents.js";
import { serve } from "../support/loopback.js";
import { startModelServer } from "../support/model-server.js";
import { slowPdf } from "../support/slow-page.js";
import { marksIn, range } from "../tool/rig.js";

const dir = t.testdir({
  work: {
    "long.pdf": textPdf(120),
    "manual.pdf": manualPdf(),
    "scan.pdf": scanPdf(),
    "slow.pdf": slowPdf(),
    "link.pdf": t.fixture("symlink", "../other/a.pdf"),
  },
  other: { "a.pdf": textPdf() },
  third: { "b.pdf": textPdf() },
});
const cwd = `${dir}/work`;

async function connect(t, { flags = [], env = {}, ...clientOptions } = {}) {
  const [command, args] = withoutLoaders(process.execPath, [cli, "mcp", ...flags]);
  const client = new Client({ name: "test", version: "1" }, clientOptions);
  await client.connect(new StdioClientTransport({ command, args, cwd, env: { HOME: dir, ...env } }));
  t.teardown(() => client.close());
  const call = (name, args, options = {}) => client.callTool({ name, arguments: args }, options);
  return { client, call, read: (pdf) => call("pdf_read", { pdf }) };
}

async function connectWithModel(t, reply) {
  const server = await startModelServer({ reply });
  t.teardown(() => server.close());
  const { OPENAI_API_KEY, OPENAI_BASE_URL } = server.env;
  return connect(t, { env: { OPENAI_API_KEY, OPENAI_BASE_URL } });
}

const namesOf = async (client) => (await client.listTools()).tools.map(({ name }) => name);
const refused = (text) => ({ isError: true, content: [{ text }] });
const delivered = { isError: undefined, content: [{ text: mark(1) }] };

for (const mode of ["legacy", "auto"]) {
  t.test(`with no key there are three tools (${mode} negotiation)`, async (t) => {
    const { client, call } = await connect(t, { versionNegotiation: { mode } });
    t.strictSame(await namesOf(client), ["pdf_read", "pdf_search", "pdf_outline"]);
    const { content } = await call("pdf_read", { pdf: "long.pdf", pages: "50-55" });
    t.strictSame(marksIn(content[0].text), range(50, 55));
    t.match(await call("pdf_read", { pdf: "scan.pdf", pages: 1, password: null }), {
      content: [{}, { type: "image" }],
    });
    t.match(await call("pdf_outline", { pdf: "manual.pdf" }), { content: [{ text: "Harbour fees" }] });
    t.match(await call("pdf_search", { pdf: "long.pdf" }), refused("query required"));
    t.match(await call("pdf_read", { pdf: "ftp:a.pdf" }), refused("Unsupported PDF reference"));

    const updates = [];
    const onprogress = (update) => updates.push(update);
    const found = await call("pdf_search", { pdf: "long.pdf", query: mark(117) }, { onprogress });
    t.match(found.content, [{ text: "⟦Page 117⟧" }]);
    t.match(updates, [{ total: 120 }]);
  });
}

t.test("it reads only under its working folder", async (t) => {
  const { read } = await connect(t);
  for (const pdf of ["../other/a.pdf", `file://${dir}/other/a.pdf`, "~/other/a.pdf", "link.pdf"]) {
    t.match(await read(pdf), refused("not under an allowed directory"), pdf);
  }
  t.match(await read(`${cwd}/long.pdf`), delivered);
});

t.test("--root takes the working folder's place", async (t) => {
  const { read } = await connect(t, { flags: ["--root", "../other", "--root", "~/third"] });
  t.match(await read("a.pdf"), delivered);
  t.match(await read(`${dir}/third/b.pdf`), delivered);
  t.match(await read(`${cwd}/long.pdf`), refused("not under an allowed directory"));
  t.match(await runNode([cli, "mcp", "--root", "none"], { cwd }), { code: 2, stderr: "none is not a folder" });
  t.match(await runNode([cli, "mcp"], { cwd: "/" }), { code: 2, stderr: "--root" });
});

t.test("URLs need a flag, and private addresses another", async (t) => {
  const { url } = await serve(t, (_, response) => response.end(textPdf()));
  const readWith = async (...flags) => (await connect(t, { flags })).read(url);
  t.match(await readWith(), refused("--allow-urls"));
  t.match(await readWith("--allow-urls"), refused("Blocked"));
  t.match(await readWith("--allow-private-network"), delivered);
});

t.test("with a model there is pdf too, and allPages reports progress", async (t) => {
  const { client, call } = await connectWithModel(t, () => "ANSWER");
  t.equal((await namesOf(client)).at(-1), "pdf");
  const done = [];
  const onprogress = ({ progress, total }) => done.push(`${progress}/${total}`);
  const result = await call("pdf", { pdf: "long.pdf", pages: "1-60", allPages: true }, { onprogress });
  t.match(result.content, [{ text: "ANSWER" }]);
  t.strictSame(done, ["20/60", "40/60", "60/60"]);
  t.match(await call("pdf", { pdf: "link.pdf" }), refused("not under an allowed directory"));
});

t.test("cancelling a call closes its request to the model", async (t) => {
  const controller = new AbortController();
  let closed;
  const { call, read } = await connectWithModel(t, () => (response) => {
    closed = once(response, "close");
    controller.abort();
  });
  await t.rejects(call("pdf", { pdf: "long.pdf" }, { signal: controller.signal }));
  await closed;
  t.match(await read("long.pdf"), delivered);
});

t.test("cancelling calls frees their workers", async (t) => {
  const { call } = await connect(t);
  // Left to run, these would hold every worker for half a minute at least.
  const slow = range(1, availableParallelism()).map(() => call("pdf_read", { pdf: "slow.pdf" }, { timeout: 1500 }));
  await Promise.all(slow.map((cancelled) => t.rejects(cancelled, /timed out/)));
  t.match(await call("pdf_read", { pdf: "long.pdf" }, { timeout: 15_000 }), delivered);
});

t.test("a message that is too long gets an error, no error echoes much, and the server goes on", async (t) => {
  const { call, read } = await connect(t);
  await t.rejects(read("a".repeat(12_000_000)), /over 4 MB/);
  const long = "x".repeat(1_000_000);
  for (const args of [{ pdf: long }, { pdf: "long.pdf", pages: long }]) {
    const result = await call("pdf_read", args);
    t.ok(result.isError && result.content[0].text.length < 2000);
  }
  t.ok(JSON.stringify(await call(long, {}).catch(({ message }) => message)).length < 2000);
  t.match(await read("long.pdf"), delivered);
});

t.test("--max-bytes-mb is the size limit, and no call can raise it", async (t) => {
  const { call } = await connect(t, { flags: ["--max-bytes-mb", "0.03125"] });
  t.match(await call("pdf_read", { pdf: "long.pdf", maxBytesMb: 50 }), refused("0.03125 MB size limit"));
  t.match(await call("pdf_read", { pdf: "manual.pdf" }), delivered);
});

t.test("it ends with its input, having written nothing", async (t) => {
  t.match(await runNode([cli, "mcp"], { cwd }), { code: 0, stdout: /^$/, stderr: /^$/ });
});
