// What can be said of a path from its text alone. `paths` is `path.win32` or `path.posix`.

import type { PlatformPath } from "node:path";

export const isWindows = (paths: PlatformPath) => paths.sep === "\\";

/** Windows takes these for devices in any folder, and before Windows 11 with any ending. */
const deviceName = /^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(\.|$)/i;

/** `\\?\C:\a` is `C:\a`, and `\\?\UNC\host\a` is `\\host\a`. */
export const withoutLongPathPrefix = (path: string) => path.replace(/^\\\\\?\\(?:(?=[a-z]:\\)|UNC(\\))/i, "$1$1");

/** Why a resolved Windows path names no ordinary file, or names one by a second spelling. */
export function windowsPathFault(path: string): string | undefined {
  if (/^\\\\[.?](\\|$)/.test(path)) return "it names a device";
  const names = path.replace(/^[a-z]:/i, "").split("\\");
  if (names.some((name) => deviceName.test(name))) return "it names a device";
  if (names.some((name) => name.includes(":"))) return "it names an alternate data stream";
  if (names.some((name) => /[<>"|?*]|[^ -\uffff]/.test(name))) return "it has a character that Windows forbids";
  return names.some((name) => /[. ]$/.test(name)) ? "a name in it ends with a dot or a space" : undefined;
}

/** The start of `path` that has as many names as `root`, spelt as `root` is in all but the names. Both are resolved. */
export function startLike(root: string, path: string, { sep }: PlatformPath): string {
  const ending = root.endsWith(sep) ? sep : "";
  const nameCount = root.split(sep).length - ending.length;
  return path.split(sep).slice(0, nameCount).join(sep) + ending;
}

/** Other letters stay, since Unicode's rules join names that Windows keeps apart, such as the Kelvin sign and `k`. */
const lowerAscii = (text: string) => text.replace(/[A-Z]/g, (letter) => letter.toLowerCase());

/** A share that lies under none of `roots`. Even to ask whether it exists sends its host the user's credentials. */
export function isForeignShare(path: string, roots: readonly string[], paths: PlatformPath): boolean {
  return (
    path.startsWith("\\\\") && !roots.some((root) => lowerAscii(startLike(root, path, paths)) === lowerAscii(root))
  );
}
