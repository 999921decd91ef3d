import type { Steps } from "../runtime/pace.js";
import { Folder, foldText } from "./folding.js";

/** From the first character of a match to just after the start of its last, in the text as it was given. */
export type Match = [start: number, end: number];

/** Two parts of one Hangul syllable or voiced kana, which folding takes apart. A match cannot end between them. */
const splitCharacter = /[\u1100-\u11ff][\u1160-\u11ff]|[\u3041-\u30ff](?:\u3099|\u309a)/;

/** A part of a text to be read. With `isParted`, a space stands before it. */
export type Stretch = { start: number; end: number; isParted?: boolean };

/** Folding a character for the first time takes some microseconds, so a step is kept short. */
const charsPerStep = 2048;

/** A query, folded. It is matched by Knuth, Morris and Pratt's method, whose time is linear whatever the query. */
export class Phrase {
  readonly #keepHyphens: boolean;
  readonly #units: Uint16Array;
  /** For each length matched so far, how much of it still counts after a mismatch. */
  readonly #fallbacks: Uint32Array;
  /** Where the last units read came from, in a ring. */
  readonly #origins: Uint32Array;

  constructor(query: string) {
    // Someone who asks for "-based" or "anti-" means the hyphen.
    this.#keepHyphens = /^-|-$/.test(foldText(query));
    const folded = foldText(query, this.#keepHyphens);
    this.#units = Uint16Array.from({ length: folded.length }, (_, at) => folded.charCodeAt(at));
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
  *findIn(text: string, stretches: readonly Stretch[], limit = Number.POSITIVE_INFINITY, from = 0): Steps<Match[]> {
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
    const folder = new Folder(this.#keepHyphens, (unit, origin) => {
      if (matched === length) {
        const isWhole = !splitCharacter.test(String.fromCharCode(this.#units[length - 1] as number, unit));
        if (isWhole) accept();
        matched = isWhole ? 0 : (this.#fallbacks[length] as number);
      }
      matched = this.#extend(matched, unit);
      origins[slot] = origin;
      if (++slot === length) slot = 0;
    });
    for (const { start, end, isParted } of stretches) {
      if (isParted) folder.addSpace(start);
      for (let at = start; at < end && matches.length < limit; ) {
        at = folder.add(text, at, Math.min(end, at + charsPerStep));
        yield;
      }
    }
    folder.finish();
    if (matched === length) accept();
    return matches;
  }

  #extend(matched: number, unit: number): number {
    let length = matched;
    while (length > 0 && this.#units[length] !== unit) length = this.#fallbacks[length] as number;
    return this.#units[length] === unit ? length + 1 : 0;
  }
}
