// Which pages of which files the scenarios work on.
import { imagePages, type Job, textPages } from "../runner/protocol.js";

export type Kind = "text" | "scan";
export type Surveyed = { path: string; pageCount: number; kind: Kind };

export type Workload = {
  text: Job[];
  png: Job[];
  scans: Job[];
  onePage: Job[];
  /** Every page of the text file that has the most. */
  longest: Job[];
  /** Some files of every kind, the long documents included. */
  mixed: Job[];
  /** Of the long documents. `opening` is what a call reads by default, and `asked` some of them, whole. */
  long: Record<"text" | "markdown" | "png" | "opening" | "asked", Job[]>;
};

const leastPages = 10;
const mixedFiles = 48;
const askedFiles = 16;
const allPages = Number.POSITIVE_INFINITY;

const firstPages = (files: readonly Surveyed[], most: number): Job[] =>
  files.map(({ path, pageCount }) => ({ path, pages: Math.min(pageCount, most) }));

export function chooseWorkload(
  files: readonly Surveyed[],
  longFiles: readonly Surveyed[] = [],
  longPages = allPages,
): Workload {
  const ofKind = (kind: Kind) => files.filter((file) => file.kind === kind);
  const texts = ofKind("text");
  const long = texts.filter(({ pageCount }) => pageCount >= leastPages);
  const chosen = long.length > 0 ? long : texts;
  const single = texts.filter(({ pageCount }) => pageCount === 1);
  return {
    text: firstPages(chosen, textPages),
    png: firstPages(chosen, imagePages),
    scans: firstPages(ofKind("scan"), imagePages),
    onePage: firstPages(single, 1),
    longest: firstPages(texts.toSorted((a, b) => b.pageCount - a.pageCount).slice(0, 1), allPages),
    mixed: firstPages(spread([...files, ...longFiles], mixedFiles), textPages),
    long: {
      text: firstPages(longFiles, longPages),
      markdown: firstPages(
        longFiles.filter(({ kind }) => kind === "text"),
        longPages,
      ),
      png: firstPages(longFiles, imagePages),
      opening: firstPages(longFiles, textPages),
      asked: firstPages(spread(longFiles, askedFiles), allPages),
    },
  };
}

export type Candidate = { name: string; kind?: Kind };

/** The PDFs among a folder's files, given as relative paths. `text/` and `scan/` count only if both have some. */
export function chooseCandidates(names: readonly string[], exclude: readonly RegExp[]): Candidate[] {
  const pdfs = names.filter((name) => /\.pdf$/i.test(name)).sort();
  const sorted = (["text", "scan"] as const).map((kind) =>
    pdfs.filter((name) => name.startsWith(`${kind}/`)).map((name) => ({ name, kind })),
  );
  const candidates = sorted.every(({ length }) => length > 0) ? sorted.flat() : pdfs.map((name) => ({ name }));
  return candidates.filter(({ name }) => !exclude.some((pattern) => pattern.test(name)));
}

/** Matches anywhere in a path, in any letter case. `*` stands for any characters. */
export const toPattern = (text: string) =>
  new RegExp(text.replace(/[.+?^${}()|[\]\\]/g, "\\$&").replaceAll("*", ".*"), "i");

/** At most `most` of the items, evenly spread. */
export const spread = <T>(items: readonly T[], most: number): T[] =>
  items.filter((_, index) => (index * most) % items.length < most);
