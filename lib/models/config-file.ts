import { readFile } from "node:fs/promises";
import { type Env, type PdfToolConfig, parseConfig } from "./config.js";
import { PdfConfigError } from "./errors.js";

/** Reads JSON or JSON5. `what` names the file's purpose in errors. */
export async function readJson5(path: string, what: string): Promise<unknown> {
  const { default: JSON5 } = await import("json5");
  try {
    return JSON5.parse(new TextDecoder("utf-8", { fatal: true }).decode(await readFile(path)));
  } catch (cause) {
    const reason = cause instanceof TypeError ? "it is not UTF-8 text; save it as UTF-8" : (cause as Error).message;
    throw new PdfConfigError(`Cannot read the ${what} file ${path}: ${reason}`, { cause });
  }
}

/** Reads and checks an `openclaw.json`. Its `${VAR}` references stay, for `createPdfTool` to fill in. */
export async function loadConfig(path: string, { env = process.env }: { env?: Env } = {}): Promise<PdfToolConfig> {
  const config = await readJson5(path, "config");
  try {
    parseConfig(config, env);
  } catch (cause) {
    throw new PdfConfigError(`${path}: ${(cause as Error).message}`, { cause });
  }
  return config as PdfToolConfig;
}
