// What a Unix shell does to paths, and cmd, PowerShell and MCP clients do not.

import { readdir } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { expandHome } from "../environment.js";

/** Whether a name fits a pattern with `*` and `?`, in any letter case. As in a shell, they skip a leading dot. */
export function fitsWildcards(name: string, pattern: string): boolean {
  if (name.startsWith(".") && !pattern.startsWith(".")) return false;
  const literal = pattern.replace(/[\\^$.+()[\]{}|]/g, "\\$&");
  return new RegExp(`^${literal.replace(/\*+/g, ".*").replaceAll("?", ".")}$`, "isu").test(name);
}

/** A pattern that fits nothing stays, and so fails by its own name. */
async function filesOf(path: string): Promise<string[]> {
  const [folder, pattern] = [dirname(path), basename(path)];
  // No name on Windows can hold these characters, but a URL can.
  if (process.platform !== "win32" || !/[*?]/.test(pattern) || /^[a-z][a-z\d+.-]+:/i.test(path)) return [path];
  const names = (await readdir(folder).catch(() => [])).filter((name) => fitsWildcards(name, pattern));
  return names.length > 0 ? names.sort().map((name) => join(folder, name)) : [path];
}

/** Expands `~`, and on Windows the wildcards in a path's last name. */
export async function expandPaths(paths: readonly string[]): Promise<string[]> {
  return (await Promise.all(paths.map((path) => filesOf(expandHome(path))))).flat();
}
