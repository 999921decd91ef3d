// Finds a question's terms in one page's plain text.
import type { Steps } from "../../runtime/pace.js";
import type { Match } from "../phrase.js";
import { numberedNameAtStart } from "./places.js";
import type { Question, Term, Word } from "./question.js";

/** `title` is a short line in capitals or title case near the top of the page. `row` is a label, then numbers. */
export type Field = "body" | "title" | "row";

export type PageTerms = {
  counts: Record<Field, Map<Term, number>>;
  wordCount: number;
  /** The share of its lines that are rows of numbers. */
  rowShare: number;
  /** The line with most terms. */
  bestLine: Match | undefined;
};

/** A longer line is taken in pieces, so that no step of the work is long. */
const lines = /[^\r\n]{1,1000}(?![^ \r\n])|[^\r\n]{1,1000}/g;
const titleLines = 6;
const maxTitleWords = 12;
const maxRowLabelWords = 14;
/** Keeps a page of a line or two from passing for a table. */
const rowShareDamping = 3;

function fieldOf(words: readonly Word[], lineIndex: number): Field {
  const numbers = words.reduce((count, word) => count + Number(word.isNumber), 0);
  const others = words.length - numbers;
  if (words.at(-1)?.isNumber) return numbers > 1 && others > 0 && others <= maxRowLabelWords ? "row" : "body";
  const isTitle = lineIndex < titleLines && words.length <= maxTitleWords;
  return isTitle && words.every((word) => word.isStop || !word.isLowerCase) ? "title" : "body";
}

const count = (counts: Map<Term, number>, term: Term) => counts.set(term, (counts.get(term) ?? 0) + 1);

export function* findTerms(question: Question, text: string): Steps<PageTerms> {
  const counts: PageTerms["counts"] = { body: new Map(), title: new Map(), row: new Map() };
  let [lineCount, rowCount, wordCount, bestWeight] = [0, 0, 0, 0];
  let bestLine: Match | undefined;
  let previous: Term | undefined;
  for (const { 0: line, index } of text.matchAll(lines)) {
    yield;
    const words = question.wordsIn(line);
    if (words.length === 0) continue;
    const field = fieldOf(words, lineCount++);
    if (field === "row") rowCount++;

    const name = question.hasNames ? question.nameOf(numberedNameAtStart(line) ?? "") : undefined;
    const found = name ? [name] : [];
    for (const { term, isStop } of words) {
      if (isStop) continue;
      wordCount++;
      const pair = term && previous && question.pairOf(previous, term);
      if (term) found.push(term);
      if (pair) found.push(pair);
      previous = term;
    }
    if (found.length === 0) continue;

    for (const term of found) {
      count(counts.body, term);
      if (field !== "body" && term !== name) count(counts[field], term);
    }
    const weight = 1 + new Set(found.filter((term) => !term.isWeak)).size;
    if (weight > bestWeight) [bestWeight, bestLine] = [weight, [index, index + line.length]];
  }
  return { counts, wordCount, rowShare: rowCount / (lineCount + rowShareDamping), bestLine };
}
