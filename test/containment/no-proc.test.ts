import { spawnSync } from "node:child_process";
import t from "tap";
import { mark } from "../support/documents.js";
import { extremePdf, hungry } from "../support/extreme.js";
import { runHost } from "./run-host.js";

/** Runs a command with an empty folder over /proc, which only that command sees. */
const under = ["unshare", "--map-root-user", "--mount", "sh", "-c", 'mount -t tmpfs none /proc && exec "$@"', "sh"];
if (spawnSync(under[0], [...under.slice(1), "true"]).status !== 0) t.plan(0, "it needs a mount namespace");

const env = { PATH: process.env.PATH };

t.test("without /proc, workers start", async (t) => {
  t.match(await runHost(t, "extract-twice", { under, env }), { outcomes: Array(2).fill({ text: mark(1) }) });
});

t.test("and the memory limit holds", { skip: process.arch !== "x64" && "it needs jemalloc" }, async (t) => {
  const cwd = t.testdir({ "one.pdf": extremePdf(hungry) });
  const { outcomes } = await runHost(t, "extract-twice", { under, env, cwd, args: ['{ "maxMemoryMb": 64 }'] });
  t.match(outcomes, Array(2).fill({ code: "memory" }));
});
