import { lateMarks, link } from "./marks.js";

const gap = `[${lateMarks}]*`;
const alphanumeric = "[\\p{L}\\p{N}]";

// Only what could be read as markup, since each backslash costs a token. Brackets alone make no link.
const markup = new RegExp(
  [
    "[\\\\`*<|~]",
    `_(?:(?<!${alphanumeric}_)|(?!${alphanumeric}))`,
    `&(?=[#\\w${lateMarks}]{1,40};)`,
    `\\((?<=\\]${gap}.)`,
  ].join("|"),
  "gu",
);
const mayHaveMarkup = /[\\`*<|~_&\]]/;
const blockSign = [
  "[#>]",
  `[-+=:](?=[-=:\\s${lateMarks}]|$)`,
  // The definition of a link or a footnote.
  `\\[(?=[^[\\]]{0,999}\\]${gap}:)`,
].join("|");
const itemNumber = `([\\d${lateMarks}]{1,12})([.)])(?=${gap}(?:\\s|$))`;
const blockStart = new RegExp(`^(${gap})(?:(${blockSign})|${itemNumber})`, "gm");
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it removes
const controls = /[\0-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029]/g;
const safeAddress = /^(?:https?:|ftp:|mailto:|tel:|www\.)/i;

/** Control characters stand for glyphs with no known meaning, and must not reach a terminal. */
export const withoutControls = (text: string) => text.replace(controls, "\ufffd");

const escapeWords = (text: string) => (mayHaveMarkup.test(text) ? text.replace(markup, "\\$&") : text);

/** Text for a place where no block can start, such as a cell, with its links written out. */
export function escapeInline(marked: string): string {
  const parts = withoutControls(marked).split(link);
  let written = "";
  let text = parts[0] ?? "";
  for (let index = 1; index < parts.length; index += 3) {
    const [label = "", address = "", after = ""] = parts.slice(index, index + 3);
    if (!safeAddress.test(address) || showsAddress(label, address)) {
      text += label + after;
      continue;
    }
    const lead = escapeWords(text).replace(endingBang, "\\$&");
    const target = address.replace(/[()<>\\|`]/g, (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`);
    written += `${lead}[${escapeWords(label).replace(/[[\]]/g, "\\$&")}](${target})`;
    text = after;
  }
  return written + escapeWords(text);
}

/** It would make the link after it an image. */
const endingBang = new RegExp(`!${gap}$`);

function showsAddress(label: string, address: string): boolean {
  const core = (text: string) => text.replace(/^(?:mailto:|https?:\/\/)|\/$/g, "");
  return label.includes(core(address));
}

/** Text whose lines start lines of the Markdown. */
export function escapeLines(marked: string): string {
  return escapeInline(marked).replace(blockStart, (_, marks, sign, digits, stop) =>
    sign ? `${marks}\\${sign}` : `${marks}${digits}\\${stop}`,
  );
}
