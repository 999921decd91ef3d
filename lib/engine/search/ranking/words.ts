// Cuts text into words and numbers, in any script.
import { unspacedScript } from "../folding.js";

const unspacedLetter = `(?=[\\p{L}\\p{M}])${unspacedScript.source}`;
const spacedLetters = `(?:(?!${unspacedScript.source})[\\p{L}\\p{M}]){1,40}`;
/** "R&D" is one word, "1,200.50" one number, and "FY2024" a word and a number. */
const spacedWord = `${spacedLetters}(?:&${spacedLetters})?|\\p{Nd}{1,20}(?:[.,]\\p{Nd}{1,20}){0,6}`;
/** The same for ASCII, at a third of the cost. */
const asciiWords = /[A-Za-z]{1,40}(?:&[A-Za-z]{1,40})?|\d{1,20}(?:[.,]\d{1,20}){0,6}/g;
/** Quotes, dashes and bullets are in no word, and in a good share of lines. */
const beyondAscii = /[^\0-\x7f‘’“”–—•]/;

/** Intl.Segmenter's time grows with the square of a string's length, so it is given short runs. */
const wordOrRun = `(?:${unspacedLetter}){1,200}|${spacedWord}`;
const isUnspaced = (word: string) => unspacedScript.test(word);

/** Unicode's classes take milliseconds to compile, so `pattern` waits for a text that needs it. */
function splitterOf(pattern: string): (text: string) => string[] {
  let compiled: RegExp | undefined;
  return (text) => {
    if (!beyondAscii.test(text)) return text.match(asciiWords) ?? [];
    compiled ??= new RegExp(pattern, "gu");
    return text.normalize("NFKC").match(compiled) ?? [];
  };
}

const splitWordsAndRuns = splitterOf(wordOrRun);

let segmenter: Intl.Segmenter | undefined;

function splitRun(run: string): string[] {
  // Korean joins particles to its words, and the segmenter leaves them on. Pairs of syllables match with or without.
  if (/\p{sc=Hang}{2}/u.test(run)) return Array.from({ length: run.length - 1 }, (_, at) => run.slice(at, at + 2));
  segmenter ??= new Intl.Segmenter("und", { granularity: "word" });
  return Array.from(segmenter.segment(run), ({ segment }) => segment);
}

/** For short texts, since the dictionary that parts Chinese, Japanese and Thai words is slow. */
export const wordsOf = (text: string): string[] =>
  splitWordsAndRuns(text).flatMap((word) => (isUnspaced(word) ? splitRun(word) : word));

/** For pages. Where a script has no spaces it finds the `wanted` words, and gives the rest a character at a time. */
export function createWordSplitter(wanted: readonly string[]): (line: string) => string[] {
  const longestFirst = wanted.filter(isUnspaced).sort((a, b) => b.length - a.length);
  return splitterOf([...longestFirst, unspacedLetter, spacedWord].join("|"));
}

export const isNumber = (word: string) => /^\p{Nd}/u.test(word);
