import { constants } from "node:fs";
import { type FileHandle, lstat, open, readlink, realpath, stat } from "node:fs/promises";
import paths, { basename, dirname, join } from "node:path";
import { noRoom, PdfError } from "../engine/errors.js";
import { PdfReferenceError, tooLarge } from "./errors.js";
import { startLike } from "./path-rules.js";
import type { FileReference, LoadOptions } from "./reference.js";
import { leadsOffDisk } from "./windows-links.js";

// If the file is swapped after our checks, a FIFO must not block and a link must not be followed. Windows has only
// the first of these flags, and the others count as 0.
const openFlags = constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW | constants.O_NOCTTY;

export async function readLocalFile(reference: FileReference, options: LoadOptions): Promise<Buffer> {
  const { pdf } = reference;
  try {
    const roots = reference.roots && (await Promise.all(reference.roots.map(followLinks)));
    if (roots && process.platform === "win32" && (await leadsOffDisk(reference.path, roots))) throw notAllowed(pdf);
    const path = await followLinks(reference.path);
    if (roots) await assertUnder(roots, path, pdf);
    // Merely opening a device can have effects.
    if (!(await stat(path)).isFile()) throw notAFile(pdf);
    const file = await open(path, openFlags);
    try {
      if (roots) await assertUnder(roots, await openedPath(file, path), pdf);
      return await readWhole(file, pdf, options);
    } finally {
      await file.close();
    }
  } catch (cause) {
    if (cause instanceof PdfReferenceError || cause instanceof PdfError) throw cause;
    const { code, message } = cause as NodeJS.ErrnoException;
    if (code === "EMFILE" || code === "ENFILE") throw noRoom(cause as Error);
    if (code === "ENOENT" || code === "ENOTDIR") {
      throw new PdfReferenceError("not-found", pdf, `Local media file not found: ${pdf}`, { cause });
    }
    throw new PdfReferenceError("unreadable", pdf, `${pdf} cannot be read: ${message.split(",")[0]}`, { cause });
  }
}

/** Resolves as much of a path as exists, so that a refusal does not reveal whether a forbidden file exists. */
async function followLinks(path: string): Promise<string> {
  try {
    return await realpath(path);
  } catch {
    return path === dirname(path) ? path : join(await followLinks(dirname(path)), basename(path));
  }
}

/** Which file a descriptor holds, even if a folder on the way was swapped for a link meanwhile. */
async function openedPath(file: FileHandle, path: string): Promise<string> {
  // On Windows anyone may make a folder of this name.
  const told = process.platform === "linux" && (await readlink(`/proc/self/fd/${file.fd}`).catch(() => undefined));
  if (told) return told;
  const real = await realpath(path);
  const [opened, named] = await Promise.all([file.stat({ bigint: true }), lstat(real, { bigint: true })]);
  // Not `dev` as well: some versions of Node on Windows give another for a descriptor than for its path.
  if (opened.ino !== named.ino) throw new Error("it was replaced while it was being opened");
  return real;
}

async function assertUnder(realRoots: string[], realPath: string, pdf: string): Promise<void> {
  for (const root of realRoots) if (await isSameFolder(root, startLike(root, realPath, paths))) return;
  throw notAllowed(pdf);
}

/** Whether letter case and the encoding of accents matter differs by disk, and even by folder, so the disk is asked. */
async function isSameFolder(root: string, other: string): Promise<boolean> {
  if (root === other) return true;
  if (root.normalize().toLowerCase() !== other.normalize().toLowerCase()) return false;
  const [one, two] = await Promise.all(
    [root, other].map((path) => stat(path, { bigint: true }).catch(() => undefined)),
  );
  // Some network disks give every file the number 0.
  return Boolean(one?.ino) && one?.ino === two?.ino && one?.dev === two?.dev;
}

const notAllowed = (pdf: string) =>
  new PdfReferenceError("path-not-allowed", pdf, `Local media path is not under an allowed directory: ${pdf}`);

const notAFile = (pdf: string) => new PdfReferenceError("not-file", pdf, `Local media path is not a file: ${pdf}`);

/** Reads no further than the size that was checked, however the file grows. */
async function readWhole(file: FileHandle, pdf: string, { maxBytes, hold }: LoadOptions): Promise<Buffer> {
  const stats = await file.stat();
  if (!stats.isFile()) throw notAFile(pdf);
  if (stats.size > maxBytes) throw tooLarge(pdf, maxBytes);
  hold?.(stats.size);
  const bytes = Buffer.allocUnsafe(stats.size);
  let length = 0;
  while (length < bytes.length) {
    const { bytesRead } = await file.read(bytes, length, bytes.length - length, length);
    if (bytesRead === 0) break;
    length += bytesRead;
  }
  return bytes.subarray(0, length);
}
