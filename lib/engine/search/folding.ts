// Brings the many ways to write the same words to one form, so that a search can compare code units.

const space = 0x20;
const hyphen = 0x2d;

/** Combining accents, Hebrew points, Arabic vowels, the spacing accents of TeX, and what takes no room. */
const ignored =
  /[\u0300-\u036f]|[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7]|[\u064b-\u065f\u0670]|[\u0640¨¯´¸ˆˇ˘-˝\p{Cf}]|\p{VS}/gu;
/** What Unicode does not decompose, but people type plainly. */
const plainForms: [RegExp, string][] = [
  [/[\p{Pd}−\u00ad]/gu, "-"],
  [/[‘’‚‛ʼ′]/g, "'"],
  [/[“”„‟]/g, '"'],
  [/[\s\p{Cc}]/gu, " "],
];
const plainLetters = new Map(
  Object.entries({ æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ħ: "h", ς: "σ", ی: "ي", ى: "ي", ک: "ك" }),
);

function foldCharacter(character: string): string {
  if (character !== "\u00ad" && character.replace(ignored, "") === "") return "";
  // Going through capitals turns ß into ss and ı into i.
  const lowered = character
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{Ll}/gu, (letter) => letter.toUpperCase());
  const plain = plainForms.reduce((text, [form, meaning]) => text.replace(form, meaning), lowered.toLowerCase());
  return Array.from(plain.replace(ignored, ""), (letter) => plainLetters.get(letter) ?? letter).join("");
}

const other = 1;
const letter = 2;
/** Of a script whose lines may break anywhere, so that a space beside it means nothing. */
const unspaced = 3;
export const unspacedScript =
  /[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{scx=Hang}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmr}\p{sc=Mymr}]/u;

// Both are filled as characters are met, which keeps regular expressions out of the loop below.
const kinds = new Uint8Array(0x10000);
const folds = new Map<number, string>();
/** For a character that folds to one code unit, that unit. Otherwise 0. */
const simpleFolds = new Uint16Array(0x10000);

function kindOf(unit: number): number {
  if (kinds[unit]) return kinds[unit];
  const character = String.fromCharCode(unit);
  kinds[unit] = unspacedScript.test(character) ? unspaced : /[\p{L}\p{M}]/u.test(character) ? letter : other;
  return kinds[unit];
}

function foldOf(codePoint: number): string {
  const folded = folds.get(codePoint) ?? foldCharacter(String.fromCodePoint(codePoint));
  if (folds.size < 0x10000) folds.set(codePoint, folded);
  if (folded.length === 1 && codePoint < 0xd800) simpleFolds[codePoint] = folded.charCodeAt(0);
  return folded;
}

/**
 * Calls `emit` with each code unit of the folded text, and the place in `text` of the character that it comes from.
 * Spaces and line breaks become one space, or none at either end and after a hyphen. Unless `keepHyphens` is set, a
 * hyphen between letters goes, since nothing says for sure whether one at the end of a line belongs to the word.
 */
export function fold(text: string, keepHyphens: boolean, emit: (unit: number, origin: number) => void): void {
  let previous = 0;
  let spaceAt = -1;
  let hyphenAt = -1;
  const add = (unit: number, origin: number) => {
    if (unit === space) {
      if (previous !== 0 && previous !== hyphen && hyphenAt < 0) spaceAt = origin;
      return;
    }
    if (hyphenAt >= 0) {
      if (kindOf(unit) === other) {
        emit(hyphen, hyphenAt);
        previous = hyphen;
      }
      hyphenAt = -1;
    } else if (spaceAt >= 0 && kindOf(previous) !== unspaced && kindOf(unit) !== unspaced) {
      emit(space, spaceAt);
      previous = space;
    }
    spaceAt = -1;
    if (unit === hyphen && !keepHyphens && kindOf(previous) !== other) {
      hyphenAt = origin;
    } else {
      emit(unit, origin);
      previous = unit;
    }
  };

  for (let index = 0; index < text.length; index++) {
    const simple = simpleFolds[text.charCodeAt(index)];
    if (simple) {
      add(simple, index);
      continue;
    }
    const codePoint = text.codePointAt(index) as number;
    const folded = foldOf(codePoint);
    for (let at = 0; at < folded.length; at++) add(folded.charCodeAt(at), index);
    if (codePoint > 0xffff) index++;
  }
  if (hyphenAt >= 0) emit(hyphen, hyphenAt);
}

/** For words and other short texts. */
export function foldText(text: string): string {
  let folded = "";
  fold(text, true, (unit) => {
    folded += String.fromCharCode(unit);
  });
  return folded;
}
