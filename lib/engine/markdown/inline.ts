// Writes marked text as Markdown: links, then revisions inside them, then emphasis and raised text inside those.

import { type MarkedText, marks, type Run } from "../text/marked-text.js";
import { isWordCharacter, shiftedRange, struckTags, trimmed } from "../text/notation.js";
import {
  type Copy,
  type Layer,
  type MarkedStretch,
  type Pieces,
  stretchesOf,
  type Tags,
  writeMarked,
} from "../text/pieces.js";
import { escaping, type TextPlace } from "./escape.js";

const emphasis = marks.bold | marks.italic;
const scripts = marks.super | marks.sub;
const safeAddress = /^(?:https?:|ftp:|mailto:|tel:|www\.)/i;
const notWordCharacter = /[^\p{L}\p{N}\p{M}]/u;

/** Headings and a table's header stand out already, so `withEmphasis` is false for them. */
export function inlinePieces(marked: MarkedText, place: TextPlace, withEmphasis = place !== "heading"): Pieces {
  const { text, runs = [] } = marked;
  const escaped = escaping(text, place);
  if (runs.length === 0) return writeMarked(marked, [], escaped);

  const style = styleLayer(text, withEmphasis);
  // Most marked text is only bold or raised.
  if (!runs.some((run) => run[3] || run[2] & marks.struck)) return writeMarked(marked, [style], escaped);

  const links = stretchesOf(runs, (run) => run[3] ?? "").filter((link) => isWorthLinking(text, link));
  const linked = new Set(links.flatMap((link) => link.runs));
  const linkStarts = new Set(links.map(({ start }) => start));
  const inserted = findInsertions(text, runs);
  const layers: Layer[] = [
    { keyOf: (run) => (linked.has(run) && run[3]) || "", tagsOf: linkTags },
    {
      keyOf: (run) => run[2] & marks.struck || (inserted.has(run) ? marks.underlined : 0),
      tagsOf: (stretch) => (stretch.key === marks.struck ? struckTags(text, stretch) : insertionTags(text, stretch)),
    },
    style,
  ];
  // Before a link, an exclamation mark would make it an image.
  const copy: Copy = (start, end) =>
    linkStarts.has(end) ? escaped(start, end).replace(/!$/, "\\!") : escaped(start, end);
  return writeMarked(marked, layers, copy);
}

const element = (name: string, range?: { start: number; end: number }): Tags | undefined =>
  range && { start: range.start, end: range.end, open: `<${name}>`, close: `</${name}>` };

/** Words that show their own address need no link. */
function isWorthLinking(text: string, { start, end, key: address }: MarkedStretch<string>): boolean {
  return (
    safeAddress.test(address) && !text.slice(start, end).includes(address.replace(/^(?:mailto:|https?:\/\/)|\/$/g, ""))
  );
}

function linkTags({ start, end, key }: MarkedStretch<unknown>, copy: Copy): Tags {
  const target = String(key).replace(/[()<>\\|`]/g, (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`);
  const label: Copy = (from, to) => copy(from, to).replace(/\\.|[[\]]/g, (sign) => sign.padStart(2, "\\"));
  return { start, end, open: "[", close: `](${target})`, copy: label };
}

/** None if they would split a word or a number, as in `<ins>2</ins>0,000`. */
function insertionTags(text: string, stretch: MarkedStretch<unknown>): Tags | undefined {
  const range = trimmed(text, stretch);
  const splitsWord = range && isWordCharacter(text[range.end - 1]) && isWordCharacter(text[range.end]);
  return splitsWord ? undefined : element("ins", range);
}

/** Underlining means an insertion only beside struck text. */
function findInsertions(text: string, runs: readonly Run[]): Set<Run> {
  const stretches = stretchesOf(runs, (run) => run[2] & marks.struck || run[2] & marks.underlined).filter(
    ({ key }) => key,
  );
  const isRevision = (before?: MarkedStretch<number>, after?: MarkedStretch<number>) =>
    before && after && before.key !== after.key && !text.slice(before.end, after.start).trim();
  const insertions = stretches.filter(
    (stretch, index) =>
      stretch.key === marks.underlined &&
      (isRevision(stretches[index - 1], stretch) || isRevision(stretch, stretches[index + 1])),
  );
  return new Set(insertions.flatMap((stretch) => stretch.runs));
}

function styleLayer(text: string, withEmphasis: boolean): Layer {
  let lastEnd = -1;
  return {
    // What cannot be seen has no emphasis.
    keyOf: (run) => run[2] & scripts || (withEmphasis && !(run[2] & marks.hidden) ? run[2] & emphasis : 0),
    tagsOf(stretch) {
      const key = Number(stretch.key);
      if (key & scripts) return element(key & marks.super ? "sup" : "sub", shiftedRange(text, stretch));
      const range = emphasisRange(text, stretch);
      // Stars that touch other stars are misread, and one slanted letter is a variable.
      if (!range || range.start === lastEnd || (key === marks.italic && range.end - range.start === 1))
        return undefined;
      lastEnd = range.end;
      const stars = (key & marks.bold ? "**" : "") + (key & marks.italic ? "*" : "");
      return { start: range.start, end: range.end, open: stars, close: stars };
    },
  };
}

/** Stars count as emphasis only next to a word, or where they have white space on their other side. */
function emphasisRange(text: string, stretch: MarkedStretch<unknown>) {
  const whole = trimmed(text, stretch);
  const words = trimmed(text, stretch, notWordCharacter);
  if (!whole || !words) return undefined;
  const isClear = (position: number) => !text.charAt(position).trim();
  const start = isClear(whole.start - 1) ? whole.start : words.start;
  return { start, end: isClear(whole.end) ? whole.end : words.end };
}
