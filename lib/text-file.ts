import { fs } from "./engine/runtime/built-ins.js";

/** Drops a byte order mark. Any other encoding is an error, and not silent mojibake. */
export async function readUtf8(path: string): Promise<string> {
  const bytes = await fs.promises.readFile(path);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new Error("it is not UTF-8 text; save it as UTF-8", { cause });
  }
}
