// Tells noise from language by features that hold across languages, with no dictionary.
import { hasLostGlyphs } from "./lost-glyphs.js";

/** Three stretches say enough of a page, and bound the time spent on the host's thread. */
const stretchLength = 1000;

const space = 1;
const junk = 2;
const symbol = 4;
const digit = 8;
const latin = 16;
const vowel = 32;
const common = 64;
const accented = 128;
const lower = 256;
const classified = 512;

function classify(character: string): number {
  if (/\s/.test(character)) return space;
  if (/[\p{Cc}\p{Co}\ufffd]/u.test(character)) return junk;
  if (/[\d.,%$+\-/:]/.test(character)) return digit;
  if (/[!"#&'()*;<>?@[\\\]^`{}~]/.test(character)) return symbol;
  if (!/\p{Script=Latin}/u.test(character)) return 0;
  const base = character.normalize("NFD");
  return (
    latin |
    (/[aeiouyæøœıə]/i.test(base) ? vowel : 0) |
    (/[aeinorstlıł]/i.test(base) ? common : 0) |
    (character > "z" ? accented : 0) |
    (character === character.toLowerCase() ? lower : 0)
  );
}

const classes = new Uint16Array(0x10000);

function measure(text: string, start: number, end: number) {
  const tally = {
    ink: 0,
    junk: 0,
    symbols: 0,
    digits: 0,
    letters: 0,
    common: 0,
    accented: 0,
    pairs: 0,
    turns: 0,
    flips: 0,
  };
  let previous = space;
  for (let index = start; index < end; index++) {
    const code = text.charCodeAt(index);
    classes[code] ||= classify(text.charAt(index)) | classified;
    const kind = classes[code] as number;
    if (kind & latin) {
      tally.letters++;
      if (kind & common) tally.common++;
      if (kind & accented) tally.accented++;
      if (previous & latin) {
        tally.pairs++;
        if ((kind ^ previous) & vowel) tally.turns++;
        if (previous & ~kind & lower) tally.flips++;
      } else if (previous & digit && /\d/.test(text.charAt(index - 1))) tally.flips++;
    } else if (kind & junk) tally.junk++;
    else if (kind & symbol) tally.symbols++;
    else if (kind & digit) tally.digits++;
    if (!(kind & space)) tally.ink++;
    previous = kind;
  }
  return tally;
}

type Tally = ReturnType<typeof measure>;

/**
 * Every language in Latin letters mostly takes turns between vowels and consonants, and leans on the same few letters.
 * The two shares add up to 1.1 or more, and for a shifted alphabet to less than 1.
 */
const fluency = ({ turns, pairs, common, letters }: Tally) => turns / pairs + common / letters;

function isGibberish(tally: Tally): boolean {
  if (tally.ink >= 100 && tally.symbols > tally.ink * 0.45) return true;
  if (tally.pairs < 80 || tally.pairs < tally.ink * 0.3) return false;
  // The last two are Cyrillic or Greek taken for Latin-1, and OCR in the wrong alphabet, as in "npl1MeHeHVle".
  return fluency(tally) < 1.02 || tally.accented > tally.letters * 0.6 || tally.flips > tally.pairs * 0.18;
}

/** Codes that no map explains are still right if the font happened to use ASCII's. */
const readsAsAscii = (tally: Tally) =>
  tally.letters + tally.digits - tally.accented > tally.ink * 0.8 && (tally.pairs < 10 || fluency(tally) > 1.1);

/** Whether text, or a word or number in it, is noise from a missing or wrong character map, or from OCR in the wrong language. */
export function isGarbled(text: string, unmappedChars = 0): boolean {
  const count = Math.max(1, Math.min(3, Math.floor(text.length / stretchLength)));
  const length = count === 1 ? text.length : stretchLength;
  const tallies = Array.from({ length: count }, (_, index) => {
    const start = Math.floor(((text.length - length) * index) / Math.max(1, count - 1));
    return measure(text, start, start + length);
  });
  const total = (key: keyof Tally) => tallies.reduce((sum, tally) => sum + tally[key], 0);
  if (total("junk") > Math.max(3, total("ink") * 0.15)) return true;
  if (unmappedChars > text.length * 0.3 && !tallies.every(readsAsAscii)) return true;
  return tallies.some(isGibberish) || hasLostGlyphs(text);
}
