import { type SpawnOptionsWithoutStdio, spawn } from "node:child_process";
import { once } from "node:events";
import { buffer, text } from "node:stream/consumers";
import { root, withoutLoaders } from "../../scripts/programs.js";

export const cli = `${root}dist/cli/main.js`;

type RunOptions = SpawnOptionsWithoutStdio & { input?: string | Uint8Array };

/** Runs a program to its end, in a bare environment. */
export async function runProgram(
  command: string,
  args: string[],
  { input = "", env = {}, ...options }: RunOptions = {},
) {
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

export const runNode = (args: string[], options?: RunOptions) => runProgram(process.execPath, args, options);

/** Runs a module's source in the checkout. It fails if it imports or requires any of these packages or scopes. */
export function runWithout(packages: string[], program: string) {
  const names = `(${packages.join("|")})`;
  const hook = `export function resolve(name, context, next) {
    if (/^${names}($|[/])/.test(name)) throw new Error(name);
    return next(name, context);
  }`;
  const guarded = `
    import { createRequire, register } from "node:module";
    register(${JSON.stringify(`data:text/javascript,${encodeURIComponent(hook)}`)});
    ${program}
    const required = Object.keys(createRequire(import.meta.url).cache);
    for (const path of required) if (/node_modules.${names}\\W/.test(path)) throw new Error(path);`;
  return runNode(["--input-type=module", "-e", guarded], { cwd: root });
}
