// Places that a question names outright: "page 12", "the last slide", "Figure 3", "Item 7A".
import type { PageRange } from "../../pages/ranges.js";
import { foldText } from "../folding.js";

const pageWord =
  "pages?|pp?\\.|pg\\.?|slides?|seiten?|folien?|p[aá]gin[ae]s?|diapositiv[ae]s?|страниц[аеыуах]{1,2}|стр\\.";
const pageItem = "\\d{1,6}(?: ?(?:\\p{Pd}|to|through) ?\\d{1,6})?";
const pageList = `${pageItem}(?:(?:, ?|,? (?:and|or|&) )${pageItem})*`;
const ordinals = "first second third fourth fifth sixth seventh eighth ninth tenth".split(" ");
const pageMention = [
  `(?<!\\p{L})(?:${pageWord}) ?(?:no\\.? ?|number |#)?(?<after>${pageList})`,
  `(?<before>${pageItem})(?:(?:st|nd|rd|th) (?:page|slide)| ?(?:页|頁|ページ|페이지))`,
  `\\b(?<ordinal>${ordinals.join("|")}|last|final|back) (?:cover page|page|slide|cover)\\b`,
].join("|");

/** The pages that a question names, and its other words. The last page is named as `Infinity`. */
export function takePageMentions(question: string): { ranges: PageRange[]; rest: string } {
  const pageMentions = new RegExp(pageMention, "giu");
  const ranges: PageRange[] = [];
  for (const { groups: { after, before, ordinal } = {} } of question.matchAll(pageMentions)) {
    const nth = ordinal && (ordinals.indexOf(ordinal.toLowerCase()) + 1 || Number.POSITIVE_INFINITY);
    if (nth) ranges.push([nth, nth]);
    for (const [item] of (after ?? before ?? "").matchAll(new RegExp(pageItem, "giu"))) {
      const numbers = item.split(/\D+/).map(Number);
      ranges.push([Math.min(...numbers), Math.max(...numbers)]);
    }
  }
  return { ranges, rest: question.replace(pageMentions, ", ") };
}

/** The numbers that may be a page's printed number: those at either end of its first and last lines. */
export function folioCandidates(text: string): number[] {
  const linesOf = (part: string) => part.trim().split(/\s*\n\s*/);
  const lines = [...linesOf(text.slice(0, 300)).slice(0, 3), ...linesOf(text.slice(-300)).slice(-3)];
  const atEdge = /(?<=^\W{0,2}|page )\d{1,4}(?![\d.,%])|(?<![\d.,])\d{1,4}(?=\W{0,2}$)/gi;
  return [...new Set(lines.flatMap((line) => line.match(atEdge) ?? []).map(Number))];
}

const numberedName = "(\\p{L}{3})\\p{L}{0,12}\\.? ?(\\d{1,3}(?:[.\\p{Pd}]\\d{1,3})*[A-Z]?)(?!\\d)";
/** A caption or a heading, as against a sentence that starts "Figure 3 shows". */
const leadingName = `^\\W{0,6}${numberedName}(?: ?[.:|\\p{Pd}]| \\P{Ll}|\\s*$)`;
let leadingNames: RegExp | undefined;

/** Three letters, so that "Fig. 3" is "Figure 3". */
const keyOf = ([, word = "", number = ""]: RegExpMatchArray) => foldText(`${word} ${number}`);

export const numberedNamesIn = (question: string) =>
  Array.from(question.matchAll(new RegExp(`(?<!\\p{L})${numberedName}`, "gu")), keyOf);

export function numberedNameAtStart(line: string): string | undefined {
  leadingNames ??= new RegExp(leadingName, "u");
  const match = leadingNames.exec(line);
  return match ? keyOf(match) : undefined;
}
