// Writers give their output in short pieces, so that a huge page is written between turns of the event loop.

import type { Steps } from "../runtime/pace.js";
import type { ExtractedPage } from "../types.js";
import { type MarkedText, marks, type Run } from "./marked-text.js";

export type Piece = string | { hidden: string };
export type Pieces = Iterable<Piece>;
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
    const start = run[0];
    const end = run[1];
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

/** A tag, or characters that are yet to be copied. */
type Segment = { start: number; end: number; copy: Copy; isHidden: boolean };

export function writeMarked({ text, runs = [] }: MarkedText, layers: readonly Layer[], copy: Copy): Pieces {
  const isShort = text.length <= maxPieceChars;
  if (isShort && runs.length === 0) return [copy(0, text.length)];
  const segments: Segment[] = [];
  planRange(segments, 0, text.length, runs, layers, copy);
  return isShort ? segments.map(toPiece) : toPiecesLazily(segments);
}

const toPiece = ({ start, end, copy, isHidden }: Segment) =>
  isHidden ? { hidden: copy(start, end) } : copy(start, end);

function* toPiecesLazily(segments: readonly Segment[]): Pieces {
  for (const segment of segments) yield toPiece(segment);
}

const isHidden = (run: Run) => (run[2] & marks.hidden) !== 0;

function planRange(
  plan: Segment[],
  from: number,
  to: number,
  runs: readonly Run[],
  layers: readonly Layer[],
  copy: Copy,
): void {
  const depth = layers.findIndex((layer) => runs.some(layer.keyOf));
  const layer = layers[depth];
  if (!layer) {
    planCharacters(plan, from, to, runs, copy);
    return;
  }
  const inner = layers.slice(depth + 1);
  let position = from;
  for (const stretch of stretchesOf(runs, layer.keyOf)) {
    stretch.start = Math.max(from, stretch.start);
    stretch.end = Math.min(to, stretch.end);
    if (stretch.start >= stretch.end) continue;
    planCharacters(plan, position, stretch.start, [], copy);
    position = stretch.end;
    const tags = stretch.key ? layer.tagsOf(stretch, copy) : undefined;
    if (!tags) {
      planRange(plan, stretch.start, stretch.end, stretch.runs, inner, copy);
      continue;
    }
    const hides = stretch.runs.every(isHidden);
    planCharacters(plan, stretch.start, tags.start, stretch.runs, copy);
    plan.push({ start: 0, end: 0, copy: () => tags.open, isHidden: hides });
    planRange(plan, tags.start, tags.end, stretch.runs, inner, tags.copy ?? copy);
    plan.push({ start: 0, end: 0, copy: () => tags.close, isHidden: hides });
    planCharacters(plan, tags.end, stretch.end, stretch.runs, copy);
  }
  planCharacters(plan, position, to, [], copy);
}

function planCharacters(plan: Segment[], from: number, to: number, runs: readonly Run[], copy: Copy): void {
  if (from >= to) return;
  const hiddenRuns = runs.filter(isHidden);
  for (let position = from, next = 0; position < to; ) {
    while ((hiddenRuns[next]?.[1] ?? to) <= position) next++;
    const run = hiddenRuns[next];
    const hides = run !== undefined && run[0] <= position;
    const end = Math.min(to, run?.[hides ? 1 : 0] ?? to, position + maxPieceChars);
    plan.push({ start: position, end, copy, isHidden: hides });
    position = end;
  }
}

export function* mapPieces(pieces: Pieces, change: (text: string) => string): Pieces {
  for (const piece of pieces) yield typeof piece === "string" ? change(piece) : { hidden: change(piece.hidden) };
}

export function* joinPieces(pieces: Pieces): Steps<WrittenText> {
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
