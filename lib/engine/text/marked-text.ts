// Text and what is known of its stretches, kept apart until a writer joins them.

/** The flags of native/text/marked_text.h. */
export const marks = { bold: 1, italic: 2, struck: 4, underlined: 8, super: 16, sub: 32, hidden: 64 } as const;

export type Run = [start: number, end: number, marks: number, href?: string];

/** Runs are in order and never overlap. A stretch with no mark or link has none. */
export type MarkedText = { text: string; runs?: Run[] };

/** As a worker sends it. `hyphens` are those that stood at a line's end, and took the line break with them. */
export type TextReply = MarkedText & { hyphens?: number[] };

export type Edit = [start: number, end: number, replacement: string];

export const hasMark = ({ runs = [] }: MarkedText, mark: number) => runs.some((run) => run[2] & mark);

export function sliceText({ text, runs = [] }: MarkedText, start: number, end = text.length): MarkedText {
  const within = runs.filter(([from, to]) => from < end && to > start);
  return {
    text: text.slice(start, end),
    runs: within.map(([from, to, ...rest]) => [Math.max(from, start) - start, Math.min(to, end) - start, ...rest]),
  };
}

/** Changes `target`, so that a long chain of additions takes linear time. */
export function appendText(target: MarkedText, separator: string, { text, runs = [] }: MarkedText): void {
  const offset = target.text.length + separator.length;
  target.text += separator + text;
  for (const [start, end, ...rest] of runs) {
    target.runs ??= [];
    target.runs.push([start + offset, end + offset, ...rest]);
  }
}

/** The edits are in order, and do not overlap. */
export function editText({ text, runs }: MarkedText, edits: readonly Edit[]): MarkedText {
  let edited = "";
  let position = 0;
  // Nearly every page comes through here, and destructuring each edit is slow to run and to optimise.
  for (let index = 0; index < edits.length; index++) {
    const edit = edits[index] as Edit;
    edited += text.slice(position, edit[0]) + edit[2];
    position = edit[1];
  }
  return { text: edited + text.slice(position), runs: runs && moveRanges(runs, edits) };
}

/** Where ranges of a text, in order, lie after the edits. One that loses all its characters goes. */
export function moveRanges<Range extends [number, number, ...unknown[]]>(
  ranges: readonly Range[],
  edits: readonly Edit[],
): Range[] {
  let next = 0;
  let shift = 0;
  const moved = (position: number) => {
    for (let edit = edits[next]; edit && edit[0] < position; edit = edits[++next]) {
      if (edit[1] > position) return edit[0] + shift;
      shift += edit[2].length - (edit[1] - edit[0]);
    }
    return position + shift;
  };
  return ranges.flatMap((range) => {
    const copy = range.slice() as Range;
    copy[0] = moved(range[0]);
    copy[1] = moved(range[1]);
    return copy[0] < copy[1] ? [copy] : [];
  });
}

/** The pattern passes over single spaces, since replacing each with itself is slow. */
export const singleSpaced = (text: string) => text.replace(/\s{2,}|[^\S ]/g, " ");

/** Text from a PDF as one plain line. */
export const oneLine = (text: string) => text.replace(/[\s\p{Cc}]+/gu, " ").trim();

/** A slice of a string keeps the whole alive, and this copy of it does not. */
export const detached = (text: string): string => structuredClone(text);
