import { readlink } from "node:fs/promises";
import { win32 } from "node:path";
import { isForeignShare, windowsPathFault, withoutLongPathPrefix } from "./path-rules.js";

/** As many as Windows itself follows. */
const maxLinks = 63;

type ReadLink = (path: string) => Promise<string>;

/** `path` with its first link replaced by the link's target. Reading a link does not follow it. */
async function pastFirstLink(path: string, readLink: ReadLink): Promise<string | undefined> {
  let folder = win32.parse(path).root;
  const names = path.slice(folder.length).split("\\");
  for (const [index, name] of names.entries()) {
    const place = win32.join(folder, name);
    const target = await readLink(place).catch(() => undefined);
    if (target) return win32.resolve(folder, withoutLongPathPrefix(target), ...names.slice(index + 1));
    folder = place;
  }
  return undefined;
}

/** Whether links lead a path to a device, or to a share outside `roots`. `realpath` would find out by going there. */
export async function leadsOffDisk(start: string, roots: readonly string[], readLink: ReadLink = readlink) {
  let path = start;
  for (let links = 0; links <= maxLinks; links++) {
    const next = await pastFirstLink(path, readLink);
    if (next === undefined) return false;
    if (windowsPathFault(next) || isForeignShare(next, roots, win32)) return true;
    path = next;
  }
  return true;
}
