import type { Edit } from "./marked-text.js";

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

/** Conjunctions that are hardly ever a word's last syllable: "An- und Abfahrt", "first- and second-class". */
const conjunctions = set("and und oder bzw sowie och eller");
/** These often are, as in "col-or" and "pho-to", so they count only before a compound or after a prefix. */
const weakConjunctions = set("or to nor bis");
const pairedPrefixes = set("pre post inter intra micro macro over under upper lower short long left right");

/** The word on each side of a hyphen, and any further hyphen beyond it. Building it takes a millisecond. */
let wordsAround: RegExp | undefined;
/** How far on each side to look for the same word unbroken. It keeps a huge page's time linear. */
const evidenceReach = 4000;
/** No page of prose comes near this. Past it hyphens simply stay, so that no page can keep the host's thread busy. */
const maxWeighed = 200;
const maxAddressChars = 200;

type BrokenWord = { left: string; right: string; isInChain: boolean };

function wordAt(text: string, hyphen: number): BrokenWord {
  const word = "([\\p{L}\\p{M}\\p{N}]{0,40})";
  wordsAround ??= new RegExp(`(?<=(-?)${word}).${word}(-?)`, "uy");
  wordsAround.lastIndex = hyphen;
  const [, before, left = "", right = "", after] = wordsAround.exec(text) ?? [];
  return { left, right, isInChain: Boolean(before || after) };
}

/** The words that a page hyphenates within a line. */
function compoundsOf(text: string, lineEnds: ReadonlySet<number>): Set<string> {
  const compounds = new Set<string>();
  for (let at = text.indexOf("-"), left = maxWeighed; at >= 0 && left > 0; at = text.indexOf("-", at + 1)) {
    if (lineEnds.has(at)) continue;
    left--;
    const word = wordAt(text, at);
    compounds.add(`${word.left}-${word.right}`.toLowerCase());
  }
  return compounds;
}

/**
 * One edit for each hyphen that stood at a line's end. It joins the halves of a broken word, and keeps the hyphen of a
 * real compound, with a space after it if the compound is finished only after a conjunction.
 */
export function hyphenEdits(text: string, lineEnds: readonly number[]): Edit[] {
  const compounds = compoundsOf(text, new Set(lineEnds));
  const replacement = (at: number) => {
    const word = wordAt(text, at);
    const { left, right } = word;
    if (left && isSuspended(word, text, at)) return "- ";
    if (!left || right.length < 2 || /\d$/.test(left) || /^\d/.test(right)) return "-";
    if (isInAddress(text, at) || compounds.has(`${left}-${right}`.toLowerCase())) return "-";
    const context = text.slice(Math.max(0, at - evidenceReach), at + evidenceReach);
    // Without its first letter, the word is found whether or not it starts a sentence.
    return looksCompound(word, context) && !context.includes(left.slice(left.length > 2 ? 1 : 0) + right) ? "-" : "";
  };
  return lineEnds.map((at, index) => [at, at + 1, index < maxWeighed ? replacement(at) : "-"]);
}

/** Typesetters break a web address at a hyphen that it has, and add none. */
function isInAddress(text: string, hyphen: number): boolean {
  const before = text.slice(Math.max(0, hyphen - maxAddressChars), hyphen);
  const start = Math.max(before.lastIndexOf(" "), before.lastIndexOf("\n")) + 1;
  return /:\/\/|www\.|\w@\w|\.\w+\/|\/.*\//.test(before.slice(start));
}

function isSuspended({ left, right }: BrokenWord, text: string, hyphen: number): boolean {
  const [head, tail] = [left.toLowerCase(), right.toLowerCase()];
  if (!conjunctions.has(tail) && !weakConjunctions.has(tail)) return false;
  const end = hyphen + 1 + right.length;
  const next = /^(?:\.|\/or|\/oder)?\s+(\S+)/.exec(text.slice(end, end + 60))?.[1];
  if (!next || (text[end] === "." && tail !== "bzw")) return false;
  if (conjunctions.has(tail)) return !/^(oper|thous|comm|dem|exp|husb|isl|engl|sek)$/.test(head);
  if (pairedPrefixes.has(head)) return tail === "or" || tail === "to";
  // "a col-or well-known" has a compound after it too, so the first half must be able to start one.
  const canOpen = openers.has(head) || /^(one|ten|mid|full|part|\d+)$/.test(head) || left === left.toUpperCase();
  return canOpen && /\w-\w/.test(next);
}

function looksCompound({ left, right, isInChain }: BrokenWord, context: string): boolean {
  const [head, tail] = [left.toLowerCase(), right.toLowerCase()];
  // A change of case: "Anglo-Saxon", "PDF-based".
  const startsCapital = right[0] !== tail[0];
  const isHeadCapitals = left.length > 1 && left !== head && left === left.toUpperCase();
  if (startsCapital !== isHeadCapitals) return true;
  if (left.length === 1 && head !== "a" && head !== "o") return true;
  if (prefixes.has(head)) return false;
  if ((isInChain && (links.has(head) || links.has(tail))) || closers.has(tail)) return true;
  if (/^[a-z]{3,}(ing|ity)$/.test(left) && tail.length > 3 && !/^(ful|less|ness)/.test(tail)) return true;
  if (openers.has(head)) return head === "so" ? tail === "called" : !endings.test(tail);
  return head.length > 3 && tail.length > 3 && context.includes(` ${head} `) && context.includes(` ${tail} `);
}
