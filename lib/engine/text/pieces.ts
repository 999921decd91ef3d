// Writers give their output in short pieces, so that a huge page is written between turns of the event loop.

import type { Steps } from "../runtime/pace.js";
import type { ExtractedPage } from "../types.js";
import { type MarkedText, marks, type Run } from "./marked-text.js";

export type Piece = string | { hidden: string };
export type Pieces = Generator<Piece, void, void>;
export type WrittenText = Pick<ExtractedPage, "text" | "hidden">;

/** Under a millisecond of escaping, whatever the characters. */
export const maxPieceChars = 8192;

/** Writes the characters from `start` to `end`. It is called for each part of a text in turn. */
export type Copy = (start: number, end: number) => string;

/** Runs that touch, and that one layer of a notation treats alike. */
export type MarkedStretch<Key> = { start: number; end: number; key: Key; runs: Run[] };

/** Tags around a stretch or part of it, and how the characters between them are written. */
export type Tags = { start: number; end: number; open: string; close: string; copy?: Copy };

/** A kind of mark, such as links. The tags of later layers nest inside those of earlier ones. */
export type Layer = {
  keyOf(run: Run): string | number;
  tagsOf(stretch: MarkedStretch<string | number>, copy: Copy): Tags | undefined;
};

export function stretchesOf<Key>(runs: readonly Run[], keyOf: (run: Run) => Key): MarkedStretch<Key>[] {
  const stretches: MarkedStretch<Key>[] = [];
  for (const run of runs) {
    const [start, end] = run;
    const key = keyOf(run);
    const last = stretches.at(-1);
    if (last?.end === start && last.key === key) {
      last.end = end;
      last.runs.push(run);
    } else {
      stretches.push({ start, end, key, runs: [run] });
    }
  }
  return stretches;
}

export const writeMarked = ({ text, runs = [] }: MarkedText, layers: readonly Layer[], copy: Copy): Pieces =>
  writeRange(0, text.length, runs, layers, copy);

const isHidden = (run: Run) => (run[2] & marks.hidden) !== 0;

function* writeRange(from: number, to: number, runs: readonly Run[], layers: readonly Layer[], copy: Copy): Pieces {
  const [layer, ...inner] = layers;
  if (!layer || runs.length === 0) return yield* writeCharacters(from, to, runs, copy);
  let position = from;
  for (const found of stretchesOf(runs, layer.keyOf)) {
    const stretch = { ...found, start: Math.max(from, found.start), end: Math.min(to, found.end) };
    if (stretch.start >= stretch.end) continue;
    yield* writeCharacters(position, stretch.start, [], copy);
    position = stretch.end;
    const tags = stretch.key ? layer.tagsOf(stretch, copy) : undefined;
    if (!tags) {
      yield* writeRange(stretch.start, stretch.end, stretch.runs, inner, copy);
      continue;
    }
    const tag = (text: string) => (stretch.runs.every(isHidden) ? { hidden: text } : text);
    yield* writeCharacters(stretch.start, tags.start, stretch.runs, copy);
    yield tag(tags.open);
    yield* writeRange(tags.start, tags.end, stretch.runs, inner, tags.copy ?? copy);
    yield tag(tags.close);
    yield* writeCharacters(tags.end, stretch.end, stretch.runs, copy);
  }
  yield* writeCharacters(position, to, [], copy);
}

function* writeCharacters(from: number, to: number, runs: readonly Run[], copy: Copy): Pieces {
  const hiddenRuns = runs.filter(isHidden);
  for (let position = from, next = 0; position < to; ) {
    while ((hiddenRuns[next]?.[1] ?? to) <= position) next++;
    const [start = to, end = to] = hiddenRuns[next] ?? [];
    const hides = start <= position;
    const stop = Math.min(to, hides ? end : start, position + maxPieceChars);
    yield hides ? { hidden: copy(position, stop) } : copy(position, stop);
    position = stop;
  }
}

export function* mapPieces(pieces: Iterable<Piece>, change: (text: string) => string): Pieces {
  for (const piece of pieces) yield typeof piece === "string" ? change(piece) : { hidden: change(piece.hidden) };
}

export function* joinPieces(pieces: Iterable<Piece>): Steps<WrittenText> {
  const parts: string[] = [];
  const hidden: [number, number][] = [];
  let length = 0;
  let pausedAt = 0;
  for (const piece of pieces) {
    const text = typeof piece === "string" ? piece : piece.hidden;
    if (typeof piece !== "string" && text) {
      const last = hidden.at(-1);
      if (last?.[1] === length) last[1] += text.length;
      else hidden.push([length, length + text.length]);
    }
    parts.push(text);
    length += text.length;
    if (length - pausedAt < maxPieceChars) continue;
    pausedAt = length;
    yield;
  }
  return { text: parts.join(""), ...(hidden.length > 0 && { hidden }) };
}
