import { type Copy, maxPieceChars } from "../text/pieces.js";

const alphanumeric = "[\\p{L}\\p{N}]";

// Only what could be read as markup, since each backslash costs a token. Brackets alone make no link.
const inlineSigns = [
  "[\\\\`*<|~]",
  `_(?:(?<!${alphanumeric}_)|(?!${alphanumeric}))`,
  "&(?=[#\\w]{1,40};)",
  "\\((?<=\\].)",
];
const lineSigns = [
  "^[#>]",
  "^[-+=:](?=[-=:\\s]|$)",
  // The definition of a link or a footnote.
  "^\\[(?=[^[\\]]{0,999}\\]:)",
  "[.)](?<=^\\d{1,12}.)(?=\\s|$)",
];
const signsByPlace = {
  cell: inlineSigns,
  heading: [...inlineSigns, "#$(?![^])"],
  lines: [...inlineSigns, ...lineSigns],
};
/** How far the patterns look to each side. */
const contextChars = { before: 16, after: 1024 };

/** Only in `lines` can text start a block of its own. */
export type TextPlace = keyof typeof signsByPlace;

/** Built on first use, since Unicode classes take a while. */
const patterns: Partial<Record<TextPlace, RegExp>> = {};
// Most texts have no sign, and these say so in a fraction of the time.
const mayHaveInlineSign = /[\\`*<|~_&\]]/;
const mayHaveSignOfPlace = { cell: undefined, heading: /#/, lines: /^(?:[-+=:#>[]|\d{1,12}[.)])/m };

// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it removes
const controls = /[\0-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029]/g;

/** Control characters stand for glyphs with no known meaning, and must not reach a terminal. */
export const withoutControls = (text: string) => (text.search(controls) < 0 ? text : text.replace(controls, "\ufffd"));

/** The positions from `start` to `end` that need a backslash before them. */
function findSigns(text: string, start: number, end: number, place: TextPlace): number[] {
  const offset = Math.max(0, start - contextChars.before);
  const part = text.slice(offset, end + contextChars.after);
  if (!mayHaveInlineSign.test(part) && !mayHaveSignOfPlace[place]?.test(part)) return [];
  patterns[place] ??= new RegExp(signsByPlace[place].join("|"), "gmu");
  const pattern = patterns[place];
  const positions: number[] = [];
  pattern.lastIndex = start - offset;
  while (pattern.test(part) && pattern.lastIndex + offset <= end) positions.push(pattern.lastIndex - 1 + offset);
  return positions;
}

/** Anything that is escaped or replaced within a line. */
const needsCare = new RegExp(`${mayHaveInlineSign.source}|${controls.source}`);

/** Whether `escaping` would copy a cell's text as it is. */
export const isPlainInCell = (text: string) => !needsCare.test(text);

/** Copies parts of a text so that they stay text. Each character is judged in the whole, whatever cuts the parts. */
export function escaping(text: string, place: TextPlace): Copy {
  let signs: number[] = [];
  let next = 0;
  let searchedTo = 0;
  return (start, end) => {
    if (end > searchedTo) {
      searchedTo = Math.max(end, start + maxPieceChars);
      signs = findSigns(text, start, searchedTo, place);
      next = 0;
    }
    let escaped = "";
    let position = start;
    for (let sign = signs[next]; sign !== undefined && sign < end; sign = signs[++next]) {
      escaped += `${text.slice(position, sign)}\\`;
      position = sign;
    }
    escaped += text.slice(position, end);
    // A tag may come between an underscore and the letter that kept it from being emphasis.
    if (text[start] === "_" || text[end - 1] === "_") escaped = escaped.replace(/(?<!\\)(?:^_|_$)/g, "\\_");
    return withoutControls(escaped);
  };
}
