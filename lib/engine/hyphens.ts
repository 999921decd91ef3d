import { lineEndHyphen } from "./markers.js";

const set = (words: string) => new Set(words.split(" "));

/** English words that nearly always start a compound, and are seldom the first syllables of one word. */
const openers = set(
  "self well non half cross high low long short full open real third first second two three four five six seven eight " +
    "nine twenty thirty forty fifty sixty seventy eighty ninety large small world best quasi so",
);
/** What follows those in a single word: "high-way", "six-teen", "self-ish". */
const endings =
  /^(e[dr]s?|est|ing|ings|ly|ness|ish|less|t?y|t?ie[sd]|t?ieth|t?een(th)?|way|ways|light\w*|wide|cut\w*|com\w+|ar[iy]\w*|ag\w+|i[sztn]\w+|e[nr]\w*|sense|point|road\w*|fil\w*|lo[cg]\w*|ev\w+)$/;
/** Words that nearly always end a compound. */
const closers = set(
  "based specific known driven oriented related dependent independent free friendly owned scale level term year month " +
    "purpose quality defined aware facing making looking sized intensive party",
);
const links = set("of the to and in by on for a up");
/** Prefixes that make one word with anything, so "un-known" and "be-long" are no compounds. */
const prefixes = set("un in im be de re pre pro dis mis over under inter mid sub up down");

const brokenWord = new RegExp(`${lineEndHyphen}`, "g");
const wordBefore = /(-?)([\p{L}\p{M}\p{N}]*)$/u;
const wordAfter = /^([\p{L}\p{M}\p{N}]*)(-?)/u;
const longestWord = 40;
/** How far on each side to look for the same word unbroken. It keeps a huge page's time linear. */
const evidenceReach = 4000;
/** No page of prose comes near this. Past it hyphens simply stay, so that no page can keep the host's thread busy. */
const mostWeighed = 200;

/** Joins the halves of each word that was broken at a line's end, and keeps the hyphen of a real compound. */
export function resolveHyphens(text: string): string {
  if (!text.includes(lineEndHyphen)) return text;
  const lowered = text.toLowerCase();
  let weighed = 0;
  return text.replace(brokenWord, (_, at: number) => {
    if (++weighed > mostWeighed) return "-";
    const [, hyphenBefore = "", left = ""] = wordBefore.exec(text.slice(Math.max(0, at - longestWord), at)) ?? [];
    const [, right = "", hyphenAfter = ""] = wordAfter.exec(text.slice(at + 1, at + 1 + longestWord)) ?? [];
    const context = lowered.slice(Math.max(0, at - evidenceReach), at + evidenceReach);
    return isCompound(left, right, Boolean(hyphenBefore || hyphenAfter), context) ? "-" : "";
  });
}

function isCompound(left: string, right: string, isInChain: boolean, context: string): boolean {
  if (!left || right.length < 2 || /\d$/.test(left) || /^\d/.test(right)) return true;
  const [head, tail] = [left.toLowerCase(), right.toLowerCase()];
  if (context.includes(`${head}-${tail}`)) return true;
  if (context.includes(head + tail)) return false;
  // A change of case: "Anglo-Saxon", "PDF-based".
  const startsCapital = right[0] !== tail[0];
  const isHeadCapitals = left.length > 1 && left === left.toUpperCase() && left !== head;
  if (startsCapital !== isHeadCapitals) return true;
  if (left.length === 1 && head !== "a" && head !== "o") return true;
  if (isInChain && (links.has(head) || links.has(tail)) && !prefixes.has(head)) return true;
  if (/^[a-z]{3,}(ing|ity)$/.test(left) && tail.length > 3 && !/^(ful|less|ness)/.test(tail)) return true;
  if (closers.has(tail)) return !prefixes.has(head);
  if (openers.has(head)) return head === "so" ? tail === "called" : !endings.test(tail);
  return (
    head.length > 3 &&
    tail.length > 3 &&
    !prefixes.has(head) &&
    context.includes(` ${head} `) &&
    context.includes(` ${tail} `)
  );
}
