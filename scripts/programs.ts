import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/** A command line with just these `NODE_OPTIONS`. Tap adds its loaders to those of every process that a test starts. */
export function withoutLoaders(command: string, args: string[], nodeOptions = ""): [string, string[]] {
  if (process.platform === "win32") return [command, args];
  return ["/usr/bin/env", [`NODE_OPTIONS=${nodeOptions}`, command, ...args]];
}

/** Runs a program to its end and returns its stdout. If it fails, the error holds all that it printed. */
export function run(command: string, args: string[], options: { cwd?: string; env?: NodeJS.ProcessEnv } = {}): string {
  const { status, stdout, stderr, error } = spawnSync(...withoutLoaders(command, args), {
    cwd: options.cwd ?? root,
    env: { ...process.env, ...options.env },
    encoding: "utf8",
    maxBuffer: Number.POSITIVE_INFINITY,
  });
  if (status !== 0) throw new Error(`${command} ${args.join(" ")} failed\n${error?.message ?? stdout + stderr}`);
  return stdout;
}
