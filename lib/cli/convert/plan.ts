// Which files are converted, and what each one's output is called.

import { lstat, readdir, realpath, stat } from "node:fs/promises";
import { basename, join, relative, resolve } from "node:path";

/** `name` is the output's path within the output folder, without its ending. */
export type Input = { path: string; name: string };
export type Unreadable = { path: string; error: Error };

const pdfEnding = /\.pdf$/i;

/** Each file named, and each PDF under a folder named, once. A folder's files keep their subfolders in their names. */
export async function findInputs(paths: readonly string[]): Promise<{ inputs: Input[]; unreadable: Unreadable[] }> {
  const byPlace = new Map<string, Input>();
  const unreadable: Unreadable[] = [];
  async function add(path: string, name: string): Promise<void> {
    // A file that is missing fails when it is opened, with the engine's message.
    const place = await realpath(path).catch(() => resolve(path));
    if (!byPlace.has(place)) byPlace.set(place, { path, name: name.replace(pdfEnding, "") || name });
  }
  // Links to folders are not followed, so the walk always ends.
  async function walk(folder: string, prefix: string): Promise<void> {
    try {
      const entries = await readdir(folder, { withFileTypes: true });
      for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
        const [path, name] = [join(folder, entry.name), join(prefix, entry.name)];
        // Windows lists OneDrive's folders as links, which they are not.
        if ((entry.isSymbolicLink() ? await lstat(path) : entry).isDirectory()) await walk(path, name);
        else if (pdfEnding.test(name) && (entry.isFile() || entry.isSymbolicLink())) await add(path, name);
      }
    } catch (error) {
      unreadable.push({ path: folder, error: error as Error });
    }
  }
  for (const path of paths) {
    const stats = await stat(path).catch(() => undefined);
    await (stats?.isDirectory() ? walk(path, "") : add(path, basename(path)));
  }
  return { inputs: [...byPlace.values()], unreadable };
}

/** The address of a figure's file, from the Markdown file that `name` becomes. */
export const figureLink = (name: string, file: string) =>
  `${encodeURIComponent(basename(name)).replace(/[()]/g, "\\$&")}.figures/${file}`;

/** Names that some file systems take for one. */
const keyOf = (name: string) => name.normalize("NFC").toLowerCase();

/** Numbers each name that an earlier input has, or whose output would replace an input. The others stay as they are. */
export function withDistinctNames(inputs: readonly Input[], outputDir: string, ending: string): Input[] {
  const taken = new Set(inputs.map(({ path }) => keyOf(relative(outputDir, path))));
  const wanted = new Set(inputs.map(({ name }) => keyOf(name + ending)));
  const lastNumbers = new Map<string, number>();
  return inputs.map((input) => {
    let { name } = input;
    const key = keyOf(name);
    while (taken.has(keyOf(name + ending)) || (name !== input.name && wanted.has(keyOf(name + ending)))) {
      lastNumbers.set(key, (lastNumbers.get(key) ?? 1) + 1);
      name = `${input.name}-${lastNumbers.get(key)}`;
    }
    taken.add(keyOf(name + ending));
    return { ...input, name };
  });
}
