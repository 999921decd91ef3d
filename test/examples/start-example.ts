import { spawn } from "node:child_process";
import { once } from "node:events";
import type { Test } from "tap";
import { root, withoutLoaders } from "../../scripts/programs.js";
import { until } from "../support/worker-processes.js";

/** Starts a program that ends with the test at the latest. */
export function start(t: Test, command: string, args: string[], env: NodeJS.ProcessEnv = {}) {
  const child = spawn(...withoutLoaders(command, args), {
    cwd: root,
    env: { PATH: process.env.PATH, ...env },
    stdio: ["ignore", "pipe", "inherit"],
  });
  t.teardown(() => child.kill("SIGKILL"));
  let output = "";
  child.stdout.on("data", (piece) => {
    output += piece;
  });
  return {
    kill: (signal: NodeJS.Signals) => child.kill(signal),
    ended: once(child, "close").then(([code, signal]) => code ?? signal),
    output: () => output,
    async printed(pattern: RegExp) {
      await until(() => pattern.test(output), 60_000);
      return pattern.exec(output);
    },
  };
}

export const startExample = (t: Test, file: string, env: NodeJS.ProcessEnv, args: string[] = []) =>
  start(t, process.execPath, ["--import", "tsx", `examples/${file}`, ...args], env);
