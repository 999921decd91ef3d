import type { Test } from "tap";
import { root } from "../../scripts/programs.js";
import { runProgram } from "../cli/run-program.js";
import { onePage } from "./engines.js";

export const programPath = (name: string) => `${root}test/containment/programs/${name}.mjs`;

type HostOptions = { args?: string[]; under?: string[]; env?: NodeJS.ProcessEnv; cwd?: string };

/** Runs one of programs/ beside `one.pdf`, and returns the JSON it printed. `under` is a command that starts Node. */
export async function runHost(t: Test, name: string, { args = [], under = [], env, cwd }: HostOptions = {}) {
  const [command = "", ...rest] = [...under, process.execPath, "--expose-gc", programPath(name), ...args];
  const { code, stdout, stderr } = await runProgram(command, rest, {
    env,
    cwd: cwd || t.testdir({ "one.pdf": onePage }),
  });
  t.equal(code, 0, "the host ends normally", { stderr });
  return JSON.parse(stdout);
}
