// Finds single words and numbers that a font's map has spoilt, on a page that reads well otherwise.

/** Bounds the time spent on the host's thread. A full page of small print has a fifth as many. */
const maxChars = 50_000;

/** U+FFFD, or a code that only its font understands. Apple's logo and the pieces of tall brackets are left out. */
const unknown = /[\ufffd\ue000-\uf8e4]/g;
const isLetter = (text: string) => /\p{L}/u.test(text);

/** A bullet or an ornament is no loss. A glyph in a word, beside a number, or in place of a tick box is one. */
function spoilsItsNeighbours(text: string, at: number, hasBoxes: boolean): boolean {
  const before = text.slice(Math.max(0, at - 2), at);
  const after = text.slice(at + 1, at + 3);
  const startsLine = at === 0 || before.endsWith("\n");
  if (/^\d/.test(after) || /\d$/.test(before)) return true;
  if (!startsLine && /^ \d/.test(after)) return true;
  if (text[at] !== "\ufffd") return isLetter(before.slice(-1)) && isLetter(after.slice(0, 1));
  return hasBoxes || /\S$/.test(before) || /^\S/.test(after) || /^\d $/.test(before) || /^ \d/.test(after);
}

function hasUnknownGlyph(text: string): boolean {
  let hasBoxes: boolean | undefined;
  for (const { index } of text.matchAll(unknown)) {
    hasBoxes ??= /[☐☑☒]/.test(text);
    if (spoilsItsNeighbours(text, index, hasBoxes)) return true;
  }
  return false;
}

/** A vowel sign cannot start a word, unless the glyphs were named in the order that they are drawn. */
const strandedVowel =
  /\s[\u093e-\u094c\u09be-\u09cc\u0a3e-\u0a4c\u0abe-\u0acc\u0b3e-\u0b4c\u0bbe-\u0bcc\u0d3e-\u0d4c]/g;

/** Some producers keep only a ligature's last letter. */
const clippedLigature = {
  right: /fi/g,
  wrong: /()(?:\b(?:irst|ields?|igures?|inancial|inally)\b|peciic|eneit|igniican|deinit|eicien)/g,
};
/** Others name it by an arbitrary character: "meeOng", "na5onal", "de®ned". These are English's. */
const ligatures = [
  {
    right: /[a-z]ti(?:on|ng|ve|al|es|c)/g,
    wrong: /[a-z]([^\sa-zß-ž.,'’/_-])(?:on(?:s|al|ally)?|ng|ve(?:s|ly)?|cal|cs)\b/g,
  },
  { right: /[a-z]tt(?:e|le|ing)/g, wrong: /[a-z][aeiou]([^\sa-zß-ž.,'’/_-])(?:e[rden]s?|le|ing)\b/g },
  { right: /[a-z]f[il][a-z]/g, wrong: /[a-z]([®¯¢£¤¥§©¬°±¿ÞŽ])(?:ne|ci|ca|ce|ed|es|cu|rm|t|ec|ue|ow)/g },
  clippedLigature,
];
const minSpoiltWords = 2;

/** Every stand-in above is such a character between two small letters. Few pages have one. */
const standInClue = /[a-z][^\sa-zß-żž.,'’/_-][a-z]/;

function hasMisnamedLigature(text: string): boolean {
  return (standInClue.test(text) ? ligatures : [clippedLigature]).some(({ right, wrong }) => {
    const spoilt = new Map<string, Set<string>>();
    for (const { 0: end, 1: standIn = "", index } of text.matchAll(wrong)) {
      const words = spoilt.get(standIn) ?? new Set();
      spoilt.set(standIn, words.add(text.charAt(index - 1) + end));
    }
    const count = Math.max(0, ...Array.from(spoilt.values(), ({ size }) => size));
    // A font that has the ligature always uses it, so the right spelling is left only in other fonts.
    return count >= minSpoiltWords && count > (text.match(right)?.length ?? 0);
  });
}

/** Whether a reader of the page sees a word or a number that its text does not have. */
export function hasLostGlyphs(page: string): boolean {
  const text = page.slice(0, maxChars);
  return (
    hasUnknownGlyph(text) || (text.match(strandedVowel)?.length ?? 0) >= minSpoiltWords || hasMisnamedLigature(text)
  );
}
