// Seeded ways to damage a file.
import { behindJunk, withCrLf, withoutHeader } from "../support/damage.js";
import type { Chance } from "./chance.js";

/** It may change the bytes that it is given. */
export type Damage = (pdf: Buffer, chance: Chance) => Buffer;

function span(pdf: Buffer, chance: Chance): [start: number, end: number] {
  const start = chance.below(pdf.length + 1);
  return [start, Math.min(pdf.length, start + 1 + chance.below(4096))];
}

/** Rewrites about twenty matches in place, so that the file's offsets hold and the damage is reached. */
const rewrite =
  (pattern: RegExp, replacements: string[]): Damage =>
  (pdf, chance) => {
    const matches = [...pdf.toString("latin1").matchAll(pattern)];
    for (let left = Math.min(20, matches.length); left > 0; left--) {
      const { index, 0: old } = chance.pick(matches);
      pdf.write(chance.pick(replacements).padEnd(old.length), index, old.length, "latin1");
    }
    return pdf;
  };

/** These may leave a valid file that says something else, which no reader could tell. */
const changes: Record<string, Damage> = {
  "changed bytes": (pdf, chance) => {
    for (let left = 1 + chance.below(200); left > 0; left--) pdf[chance.below(pdf.length + 1)] = chance.below(256);
    return pdf;
  },
  "zeroed span": (pdf, chance) => pdf.fill(0, ...span(pdf, chance)),
  "missing span": (pdf, chance) => {
    const [start, end] = span(pdf, chance);
    return Buffer.concat([pdf.subarray(0, start), pdf.subarray(end)]);
  },
  "copied span": (pdf, chance) => {
    pdf.copy(pdf, chance.below(pdf.length + 1), ...span(pdf, chance));
    return pdf;
  },
  "changed numbers": rewrite(/(?<=[ []) ?\d+(?=[ \]/>])/g, ["0", "-1", "1", "9999999999"]),
  "changed names": rewrite(/\/[A-Z][a-z]\w+/g, ["/Kids", "/Page", "/Parent", "/Length", "/Form", "null"]),
};

/** A result that differs after one of these must say that the file is damaged. */
export const evidentDamages: Record<string, Damage> = {
  "cut short": (pdf, chance) => pdf.subarray(0, chance.below(pdf.length + 1)),
  "cut near its end": (pdf, chance) => pdf.subarray(0, -1 - chance.below(Math.ceil(pdf.length / 50))),
  "behind junk": (pdf, chance) => behindJunk(pdf, 1100 + chance.below(10_000)),
  "with no header": withoutHeader,
  "sent in text mode": withCrLf,
  "read as UTF-8": (pdf) => Buffer.from(pdf.toString()),
};

export const damages = { ...changes, ...evidentDamages };
