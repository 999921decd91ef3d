// Finds a phrase in a page's text, whatever its marks.
import type { Steps } from "../runtime/pace.js";
import { hasMark, type MarkedText, marks } from "../text/marked-text.js";
import type { Match, Phrase, Stretch } from "./phrase.js";

/** What a reader may pass over: struck text, and the raised mark of a footnote. */
const skippable = marks.struck | marks.super;

/** The first `limit` matches that start at `from` or later, with the skippable text or without it. */
export function* findMatches(phrase: Phrase, marked: MarkedText, limit: number, from = 0): Steps<Match[]> {
  const matches = yield* phrase.findIn(marked.text, wholeText(marked), limit, from);
  if (!hasMark(marked, skippable)) return matches;
  const skipping = yield* phrase.findIn(marked.text, withoutSkippable(marked), limit, from);
  const byStart = new Map([...skipping, ...matches].map((match) => [match[0], match]));
  return [...byStart.values()].sort((a, b) => a[0] - b[0]).slice(0, limit);
}

/** A struck digit and a live one beside it make no number together. */
function wholeText({ text, runs = [] }: MarkedText): Stretch[] {
  const edges = new Set<number>();
  for (const [start, end, flags] of runs) {
    // Where one struck run follows another, there is no edge.
    if (flags & marks.struck) for (const edge of [start, end]) if (!edges.delete(edge)) edges.add(edge);
  }
  const starts = [0, ...[...edges].filter((edge) => /^\d\d$/.test(text.slice(edge - 1, edge + 1)))];
  return starts.map((start, index) => ({ start, end: starts[index + 1] ?? text.length, isParted: true }));
}

function withoutSkippable({ text, runs = [] }: MarkedText): Stretch[] {
  const skipped = runs.filter(([, , flags]) => flags & skippable);
  const starts = [0, ...skipped.map(([, end]) => end)];
  return starts.map((start, index) => ({ start, end: skipped[index]?.[0] ?? text.length }));
}
