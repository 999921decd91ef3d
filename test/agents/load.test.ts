import { createEngine } from "pdf-pincer";
import { createPdfReadTool } from "pdf-pincer/tool";
import t from "tap";
import { root } from "../../scripts/programs.js";
import { runProgram } from "../cli/run-program.js";
import { pdfOf, textPdf } from "../support/documents.js";
import { serve } from "../support/loopback.js";
import { range } from "../tool/rig.js";

const large = pdfOf(["text"], { paddingBytes: 3_000_000 });
const dir = t.testdir({ "large.pdf": large, "small.pdf": textPdf() });

async function readerWith(t, engineOptions, options = {}) {
  const engine = await createEngine({ workers: 1, ...engineOptions });
  t.teardown(() => engine.destroy());
  return createPdfReadTool({ engine, workspaceDir: dir, allowPrivateNetwork: true, env: {}, ...options });
}

const codesOf = async (calls) => (await Promise.allSettled(calls)).map((result) => result.reason?.code ?? "ok").sort();

t.test("files count against the queue's bytes from before they are read until the call ends", async (t) => {
  const tool = await readerWith(t, { maxQueuedMb: 10 });
  for (const _round of range(1, 2)) {
    const codes = await codesOf(range(1, 6).map(() => tool.execute({ pdf: "large.pdf" })));
    t.strictSame(codes, ["ok", "ok", "ok", "overloaded", "overloaded", "overloaded"]);
  }
  const { url } = await serve(t, (_, response) => response.end(large));
  t.ok((await codesOf(range(1, 12).map(() => tool.execute({ pdf: url })))).includes("overloaded"));
});

t.test("a call that is turned away loads nothing", async (t) => {
  for (const limits of [{ maxQueuedMb: 10 }, { maxQueued: 0 }]) {
    let loads = 0;
    const load = async () => {
      loads++;
      return large;
    };
    const tool = await readerWith(t, limits, { load });
    const codes = await codesOf(range(1, 3).map(() => tool.execute({ pdf: "large.pdf" })));
    t.strictSame([loads, codes], [1, ["ok", "overloaded", "overloaded"]]);
  }
});

t.test("a file that is alone is let in, whatever the limit", async (t) => {
  const tool = await readerWith(t, { maxQueuedMb: 1 });
  t.equal((await tool.execute({ pdf: "large.pdf" })).details.pageCount, 1);
});

t.test("paths and URLs work again after a moment without descriptors", async (t) => {
  const { url } = await serve(t, (_, response) => response.end(textPdf()));
  const node = [process.execPath, `${root}test/agents/programs/no-descriptors.mjs`, `${dir}/small.pdf`, url];
  const { stdout, stderr } = await runProgram("sh", ["-c", 'ulimit -n 200 && exec "$@"', "sh", ...node]);
  t.strictSame(JSON.parse(stdout), { during: Array(4).fill("rejected"), after: Array(4).fill("fulfilled") }, stderr);
});
