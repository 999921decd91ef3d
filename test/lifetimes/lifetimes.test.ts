import { spawnSync } from "node:child_process";
import t from "tap";
import { root } from "../../scripts/programs.js";
import { runNode } from "../cli/run-program.js";
import { mark, pdfOf, textPdf } from "../support/documents.js";
import { slowPdf } from "../support/slow-page.js";
import { until } from "./programs/workers.mjs";

const large = pdfOf(["text", "text"], { paddingBytes: 2 ** 23 });
const cwd = t.testdir({ "text.pdf": textPdf(5), "large.pdf": large, "slow.pdf": slowPdf() });

/** A program that hangs is killed at the time limit, so its code is a signal's name. */
async function run(t, program, argument = "", expectedCode: number | string = 0) {
  const args = ["--expose-gc", `${root}test/lifetimes/programs/${program}.mjs`, argument];
  const { code, stdout, stderr } = await runNode(args, { cwd, timeout: 20_000 });
  t.equal(code, expectedCode, "how the program ended", { stderr });
  return JSON.parse(stdout);
}

async function leavesNoWorker(t, { workers }) {
  t.ok(workers.length > 0, "it had workers");
  // An orphan that has died stays listed, as Z, until the system collects it.
  const states = () => spawnSync("ps", ["-o", "stat=", "-p", workers.join(",")], { encoding: "utf8" }).stdout;
  const running = () => /^\s*[^Z\s]/m.test(states());
  const giveUpAt = Date.now() + 5000;
  await until(() => !running() || Date.now() > giveUpAt);
  t.notOk(running(), "and they are gone");
}

t.test("several threads at once", async (t) => {
  t.strictSame(await run(t, "threads"), [1, 2, 3, 4, 5].map(mark));
});

for (const call of ["async", "sync", "delivery", "encode"]) {
  t.test(`a thread terminated in the middle of a call: ${call}`, async (t) => {
    const rounds = await run(t, "terminated-thread", call);
    t.strictSame(rounds, Array(3).fill({ mark: mark(1), hadWorkers: true, descriptors: rounds[0].descriptors }));
  });
}

t.test("a forgotten destroy()", async (t) => {
  const report = await run(t, "forgotten");
  t.equal(report.mark, mark(2));
  await leavesNoWorker(t, report);
});

for (const [ending, code] of Object.entries({ exit: 7, throw: 1, SIGINT: "SIGINT", SIGKILL: "SIGKILL" })) {
  t.test(`the program ends in the middle of a job: ${ending}`, async (t) => {
    await leavesNoWorker(t, await run(t, "exit-mid-job", ending, code));
  });
}

for (const change of ["overwrite", "detach"]) {
  t.test(`the caller changes its buffer after the call: ${change}`, async (t) => {
    t.strictSame(await run(t, "changed-buffer", change), { marks: Array(4).fill(mark(1)), samePng: true });
  });
}
