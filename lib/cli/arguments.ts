import type { ParseArgsConfig, parseArgs } from "node:util";
import { util } from "../engine/runtime/built-ins.js";
import { expandHome } from "../environment.js";
import { readUtf8 } from "../text-file.js";
import { writeNote } from "./output.js";

/** The command line is wrong. The process exits with 2. */
export class UsageError extends Error {
  override readonly name = "UsageError";
}

type Flags = NonNullable<ParseArgsConfig["options"]>;
type Parsed<F extends Flags> = ReturnType<typeof parseArgs<{ options: F; allowPositionals: true; tokens: true }>>;

/** cmd, PowerShell and MCP clients pass `~` on as it was typed, and so does any shell after `=`. */
const pathFlags = ["config", "ocr-data-dir", "outdir", "output", "output-dir", "password-file", "root", "schema"];

function expandPathFlags(values: Record<string, unknown>): void {
  for (const name of pathFlags) {
    const value = values[name];
    if (typeof value === "string") values[name] = expandHome(value);
    if (Array.isArray(value)) values[name] = value.map((path) => expandHome(path));
  }
}

/** `parseArgs`, with clawpdf's wording for the mistakes. A value that starts with a dash needs `--flag=value`. */
export function parseArguments<const F extends Flags>(args: string[], flags: F): Parsed<F> {
  const options: Flags = flags;
  for (const token of util.parseArgs({ args, options, strict: false, tokens: true }).tokens) {
    if (token.kind !== "option") continue;
    if (!Object.hasOwn(options, token.name)) throw new UsageError(`Unknown flag: ${token.rawName}`);
    const { rawName, value, inlineValue } = token;
    if (options[token.name]?.type === "boolean") {
      if (value !== undefined) throw new UsageError(`${rawName} takes no value`);
    } else if (value === undefined || (!inlineValue && /^-./s.test(value))) {
      throw new UsageError(`${rawName} requires a value`);
    }
  }
  const parsed = util.parseArgs({ args, options: flags, allowPositionals: true, tokens: true });
  expandPathFlags(parsed.values);
  return parsed;
}

export function rejectBoth<Values extends object>(
  values: Values,
  ...names: [keyof Values & string, keyof Values & string]
) {
  if (names.every((name) => values[name] !== undefined)) {
    throw new UsageError(`Use at most one of --${names[0]} or --${names[1]}`);
  }
}

/** Refuses flags that would change nothing. `where` says when, such as "with --json". */
export function rejectUnused<Values extends object>(
  values: Values,
  where: string,
  ...names: (keyof Values & string)[]
) {
  const unused = names.find((name) => values[name] !== undefined);
  if (unused) throw new UsageError(`--${unused} has no effect ${where}`);
}

function numberReader(kind: string, isValid: (value: number) => boolean) {
  return (name: string, text: string | undefined): number | undefined => {
    if (text === undefined) return undefined;
    if (!isValid(Number(text))) throw new UsageError(`${name} must be a ${kind}`);
    return Number(text);
  };
}

/** Each takes a flag's name, without dashes, and its value. A flag that was not given stays undefined. */
export const positiveInteger = numberReader("positive integer", (value) => Number.isInteger(value) && value > 0);
export const positiveNumber = numberReader("positive number", (value) => Number.isFinite(value) && value > 0);
export const byteCount = numberReader(
  "non-negative safe integer",
  (value) => Number.isSafeInteger(value) && value >= 0,
);

/** One of `choices`, in any letter case. */
export function choice<const Choice extends string>(
  name: string,
  text: string | undefined,
  choices: readonly Choice[],
) {
  const chosen = choices.find((candidate) => candidate === text?.trim().toLowerCase());
  if (text !== undefined && chosen === undefined) throw new UsageError(`Unsupported ${name}: ${text}`);
  return chosen;
}

export const passwordFlags = { password: { type: "string" }, "password-file": { type: "string" } } as const;

/** A password file loses its byte order mark and final blank lines. Spaces can be part of a password, and stay. */
export async function readPassword(values: { password?: string; "password-file"?: string }) {
  rejectBoth(values, "password", "password-file");
  const path = values["password-file"];
  if (path === undefined) return values.password;
  const password = (await readPasswordText(path)).replace(/[\r\n]\s*$/, "");
  if (password === "") writeNote(`The password file ${path} is empty.`);
  if (password !== password.trim()) writeNote(`The spaces around the password in ${path} count as part of it.`);
  return password;
}

async function readPasswordText(path: string): Promise<string> {
  try {
    return await readUtf8(path);
  } catch (cause) {
    throw new Error(`Cannot read the password file ${path}: ${(cause as Error).message}`, { cause });
  }
}
