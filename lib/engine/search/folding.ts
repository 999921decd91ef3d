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
 * Calls `emit` with each code unit of the folded text, and the place in the text of the character that it comes from.
 * Spaces and line breaks become one space, or none at either end and after a hyphen. Unless `keepHyphens` is set, a
 * hyphen between letters goes, since nothing says for sure whether one at the end of a line belongs to the word.
 */
export class Folder {
  #previous = 0;
  #spaceAt = -1;
  #hyphenAt = -1;

  constructor(
    private readonly keepHyphens: boolean,
    private readonly emit: (unit: number, origin: number) => void,
  ) {}

  /** Returns where it stopped, which is past `end` if that parts a surrogate pair. */
  add(text: string, start = 0, end = text.length): number {
    let index = start;
    for (; index < end; index++) {
      const simple = simpleFolds[text.charCodeAt(index)];
      if (simple) {
        this.#addUnit(simple, index);
        continue;
      }
      const codePoint = text.codePointAt(index) as number;
      const folded = foldOf(codePoint);
      for (let at = 0; at < folded.length; at++) this.#addUnit(folded.charCodeAt(at), index);
      if (codePoint > 0xffff) index++;
    }
    return index;
  }

  addSpace(origin: number): void {
    if (this.#previous !== 0 && this.#previous !== hyphen && this.#hyphenAt < 0) this.#spaceAt = origin;
  }

  finish(): void {
    if (this.#hyphenAt >= 0) this.emit(hyphen, this.#hyphenAt);
  }

  #addUnit(unit: number, origin: number): void {
    if (unit === space) {
      this.addSpace(origin);
      return;
    }
    if (this.#hyphenAt >= 0) {
      if (kindOf(unit) === other) this.#put(hyphen, this.#hyphenAt);
      this.#hyphenAt = -1;
    } else if (this.#spaceAt >= 0 && kindOf(this.#previous) !== unspaced && kindOf(unit) !== unspaced) {
      this.#put(space, this.#spaceAt);
    }
    this.#spaceAt = -1;
    if (unit === hyphen && !this.keepHyphens && kindOf(this.#previous) !== other) this.#hyphenAt = origin;
    else this.#put(unit, origin);
  }

  #put(unit: number, origin: number): void {
    this.emit(unit, origin);
    this.#previous = unit;
  }
}

/** For queries, words and other short texts. */
export function foldText(text: string, keepHyphens = true): string {
  if (/^[A-Za-z0-9]*$/.test(text)) return text.toLowerCase();
  let folded = "";
  const folder = new Folder(keepHyphens, (unit) => {
    folded += String.fromCharCode(unit);
  });
  folder.add(text);
  folder.finish();
  return folded;
}
