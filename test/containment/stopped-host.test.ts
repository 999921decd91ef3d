import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import t from "tap";
import { withoutLoaders } from "../../scripts/programs.js";
import { extremePdf, hungry } from "../support/extreme.js";
import { memoryMb, readProc, until } from "../support/worker-processes.js";
import { programPath } from "./run-host.js";

const stateOf = (id) => readProc(`${id}/stat`).split(" ")[2];

/** Leaves a host in the middle of a call, with its worker stopped before it has begun the page. */
async function startCall(t, pdf, engineOptions, callOptions = {}) {
  const args = [programPath("watched-host"), JSON.stringify({ engineOptions, callOptions })];
  const cwd = t.testdir({ "page.pdf": pdf });
  const host = spawn(...withoutLoaders(process.execPath, args), { cwd, stdio: ["pipe", "pipe", "inherit"] });
  t.teardown(() => host.kill("SIGKILL"));
  const lines = createInterface(host.stdout)[Symbol.asyncIterator]();
  const worker = Number((await lines.next()).value);
  process.kill(worker, "SIGSTOP");
  await until(() => stateOf(worker) === "T");

  // The pool reads a worker's memory figures only while it has a task, or has just had one.
  const reads = () => Number(/syscr: (\d+)/.exec(readProc(`${host.pid}/io`))[1]);
  const before = reads();
  host.stdin.write("\n");
  await until(() => reads() > before + 60);
  return { host, worker, ending: async () => (await lines.next()).value };
}

t.test("a stopped host does not end the memory limit", async (t) => {
  const { host, worker, ending } = await startCall(t, extremePdf(hungry), { maxMemoryMb: 64 });
  host.kill("SIGSTOP");
  await until(() => stateOf(host.pid) === "T");
  process.kill(worker, "SIGCONT");
  await until(() => stateOf(worker) === "S");
  t.ok(memoryMb(worker, "VmHWM") < 200, "the worker waits, long before it has the page's gigabyte");
  host.kill("SIGCONT");
  t.equal(await ending(), "memory");
});

t.test("time for which everything was suspended counts against no limit", async (t) => {
  const limitMs = 1500;
  const { host, worker, ending } = await startCall(
    t,
    extremePdf("text"),
    { timeoutMs: limitMs },
    { deadlineMs: limitMs, mode: "both" },
  );
  host.kill("SIGSTOP");
  await setTimeout(limitMs + 100);
  host.kill("SIGCONT");
  await setTimeout(50);
  process.kill(worker, "SIGCONT");
  t.equal(await ending(), "ok");
});
