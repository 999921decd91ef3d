import systemPaths from "node:path";
import type { Env } from "../environment.js";
import { startLike } from "../references/path-rules.js";

/** Desktop clients start their servers at the top of a disk or in Windows' own folder, and nobody meant to share that. */
export function isSystemFolder(folder: string, { SystemRoot }: Env = process.env, paths = systemPaths): boolean {
  if (paths.dirname(folder) === folder) return true;
  return SystemRoot !== undefined && startLike(SystemRoot, folder, paths).toLowerCase() === SystemRoot.toLowerCase();
}
