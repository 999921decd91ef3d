const { homedir } = process.getBuiltinModule("node:os");
const systemPaths = process.getBuiltinModule("node:path");

export type Env = Readonly<Record<string, string | undefined>>;

/** Windows finds a variable by its name in any letter case. A plain copy would not, so there it has capitals too. */
export function copyOfEnv(env: Env): Env {
  if (process.platform !== "win32") return { ...env };
  return { ...Object.fromEntries(Object.entries(env).map(([name, value]) => [name.toUpperCase(), value])), ...env };
}

/** Puts the home folder in place of a leading `~`. `paths` is `path.win32` or `path.posix`. */
export function expandHome(path: string, env: Env = process.env, paths = systemPaths): string {
  if (path !== "~" && !path.startsWith("~/") && !path.startsWith(`~${paths.sep}`)) return path;
  return ((paths.sep === "\\" && env.USERPROFILE) || env.HOME || homedir()) + path.slice(1);
}
