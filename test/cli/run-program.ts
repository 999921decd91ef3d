import { spawn } from "node:child_process";
import { once } from "node:events";
import { buffer, text } from "node:stream/consumers";
import { root, withoutLoaders } from "../../scripts/programs.js";

export const cli = `${root}dist/cli/main.js`;

/** Runs a program to its end, in a bare environment. */
export async function runProgram(command, args, { input = "", env = {}, ...options } = {}) {
  const child = spawn(...withoutLoaders(command, args, env.NODE_OPTIONS), {
    timeout: 60_000,
    ...options,
    env: { PATH: process.env.PATH, ...env },
  });
  child.stdin.on("error", () => {}).end(input);
  const [bytes, stderr, [code, signal]] = await Promise.all([
    buffer(child.stdout),
    text(child.stderr),
    once(child, "exit"),
  ]);
  return { code: code ?? signal, bytes, stdout: bytes.toString(), stderr };
}

export const runNode = (args, options = {}) => runProgram(process.execPath, args, options);
