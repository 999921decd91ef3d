import { spawn } from "node:child_process";
import { once } from "node:events";
import { root, withoutLoaders } from "../../scripts/programs.js";
import { until } from "../support/worker-processes.js";

/** Starts a program that ends with the test at the latest. */
export function start(t, command, args, env = {}) {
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
    kill: (signal) => child.kill(signal),
    ended: once(child, "close").then(([code, signal]) => code ?? signal),
    output: () => output,
    async printed(pattern: RegExp) {
      await until(() => pattern.test(output), 60_000);
      return pattern.exec(output);
    },
  };
}

export const startExample = (t, file, env, args = []) =>
  start(t, process.execPath, ["--import", "tsx", `examples/${file}`, ...args], env);
