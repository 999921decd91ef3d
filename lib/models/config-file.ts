import type { Env } from "../environment.js";
import { requireFromPackage } from "../package-root.js";
import { readUtf8 } from "../text-file.js";
import { type PdfToolConfig, parseConfig } from "./config.js";
import { PdfConfigError } from "./errors.js";

/** Reads JSON or JSON5. `what` names the file's purpose in errors. */
export async function readJson5(path: string, what: string): Promise<unknown> {
  const JSON5 = requireFromPackage<typeof import("json5")>("json5");
  try {
    const text = await readUtf8(path);
    if (text.trim() === "") throw new Error("it is empty");
    return JSON5.parse(text);
  } catch (cause) {
    throw new PdfConfigError(`Cannot read the ${what} file ${path}: ${(cause as Error).message}`, { cause });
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
