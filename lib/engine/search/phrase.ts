import { fold } from "./folding.js";

/** From the first character of a match to just after the start of its last, in the text as it was given. */
export type Match = [start: number, end: number];

/** Two parts of one Hangul syllable or voiced kana, which folding takes apart. A match cannot end between them. */
const splitCharacter = /[\u1100-\u11ff][\u1160-\u11ff]|[\u3041-\u30ff](?:\u3099|\u309a)/;

function foldedUnits(text: string, keepHyphens: boolean): number[] {
  const units: number[] = [];
  fold(text, keepHyphens, (unit) => units.push(unit));
  return units;
}

/** A query, folded. It is matched by Knuth, Morris and Pratt's method, whose time is linear whatever the query. */
export class Phrase {
  readonly #keepHyphens: boolean;
  readonly #units: Uint16Array;
  /** For each length matched so far, how much of it still counts after a mismatch. */
  readonly #fallbacks: Uint32Array;
  /** Where the last units read came from, in a ring. */
  readonly #origins: Uint32Array;

  constructor(query: string) {
    const literal = foldedUnits(query, true);
    // Someone who asks for "-based" or "anti-" means the hyphen.
    this.#keepHyphens = [literal[0], literal.at(-1)].includes("-".charCodeAt(0));
    this.#units = Uint16Array.from(foldedUnits(query, this.#keepHyphens));
    this.#origins = new Uint32Array(this.#units.length);
    this.#fallbacks = new Uint32Array(this.#units.length + 1);
    for (let length = 1; length < this.#units.length; length++) {
      this.#fallbacks[length + 1] = this.#extend(this.#fallbacks[length] as number, this.#units[length] as number);
    }
  }

  get isEmpty(): boolean {
    return this.#units.length === 0;
  }

  /** The first `limit` matches that start at `from` or later. They do not overlap, and no two start in one character. */
  findIn(text: string, limit = Number.POSITIVE_INFINITY, from = 0): Match[] {
    const { length } = this.#units;
    const origins = this.#origins;
    const matches: Match[] = [];
    let matched = 0;
    let slot = 0;
    const accept = () => {
      const start = origins[slot] as number;
      const isNew = start >= from && start !== matches.at(-1)?.[0];
      if (isNew && matches.length < limit) matches.push([start, (origins.at(slot - 1) as number) + 1]);
    };
    fold(text, this.#keepHyphens, (unit, origin) => {
      if (matched === length) {
        const isWhole = !splitCharacter.test(String.fromCharCode(this.#units[length - 1] as number, unit));
        if (isWhole) accept();
        matched = isWhole ? 0 : (this.#fallbacks[length] as number);
      }
      matched = this.#extend(matched, unit);
      origins[slot] = origin;
      if (++slot === length) slot = 0;
    });
    if (matched === length) accept();
    return matches;
  }

  #extend(matched: number, unit: number): number {
    let length = matched;
    while (length > 0 && this.#units[length] !== unit) length = this.#fallbacks[length] as number;
    return this.#units[length] === unit ? length + 1 : 0;
  }
}
