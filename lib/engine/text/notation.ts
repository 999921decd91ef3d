// How plain text shows the marks that change what words mean.

import { finishNow } from "../runtime/pace.js";
import { type MarkedText, marks } from "./marked-text.js";
import { joinPieces, type Layer, type MarkedStretch, type Pieces, type Tags, writeMarked } from "./pieces.js";

const formsOf = (plain: string, shifted: string) => new Map(Array.from(plain, (one, index) => [one, shifted[index]]));
const raised = formsOf("0123456789+-−–=()abcdefghijklmnoprstuvwxyz", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ");
const lowered = formsOf("0123456789+-−–=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ");
/** These mean the same wherever they stand. */
const onlySigns = /^[*∗†‡§®™©°′″'’²³¹]+$/;
/** Unicode's small forms suit a power or a note's mark, and not a phrase. */
const maxShiftedChars = 12;

export const isWordCharacter = (character = "") => /[\p{L}\p{N}\p{M}]/u.test(character);

/** The stretch without the characters at its ends that `drops` picks, or nothing if that leaves none. */
export function trimmed(text: string, { start, end }: { start: number; end: number }, drops = /\s/) {
  let first = start;
  let last = end;
  while (first < last && drops.test(text.charAt(first))) first++;
  while (first < last && drops.test(text.charAt(last - 1))) last--;
  return first < last ? { start: first, end: last } : undefined;
}

/** A space parts struck words from live ones, so that `~~5~~ 20,000` cannot be read as one number. */
export function struckTags(text: string, stretch: MarkedStretch<unknown>): Tags | undefined {
  const range = trimmed(text, stretch);
  if (!range) return undefined;
  const gap = (position: number) => (isWordCharacter(text[position]) ? " " : "");
  return { ...range, open: `${gap(range.start - 1)}~~`, close: `~~${gap(range.end)}` };
}

/** The part of a raised or lowered stretch that needs a notation. */
export function shiftedRange(text: string, stretch: MarkedStretch<unknown>) {
  const range = trimmed(text, stretch);
  return range && !onlySigns.test(text.slice(range.start, range.end)) ? range : undefined;
}

function scriptTags(text: string, stretch: MarkedStretch<unknown>): Tags | undefined {
  const range = shiftedRange(text, stretch);
  if (!range) return undefined;
  const { start, end } = range;
  const isRaised = stretch.key === marks.super;
  const shifted = end - start <= maxShiftedChars && shiftedForm(text.slice(start, end), isRaised ? raised : lowered);
  return shifted
    ? { start, end, open: "", close: "", copy: (from, to) => shifted.slice(from - start, to - start) }
    : { start, end, open: isRaised ? "^(" : "_(", close: ")" };
}

function shiftedForm(plain: string, forms: ReadonlyMap<string, string | undefined>): string | undefined {
  let shifted = "";
  for (let index = 0; index < plain.length; index++) shifted += forms.get(plain.charAt(index)) ?? "";
  return shifted.length === plain.length ? shifted : undefined;
}

export function plainPieces(marked: MarkedText): Pieces {
  const { text } = marked;
  const layers: Layer[] = [
    { keyOf: (run) => run[2] & marks.struck, tagsOf: (stretch) => struckTags(text, stretch) },
    { keyOf: (run) => run[2] & (marks.super | marks.sub), tagsOf: (stretch) => scriptTags(text, stretch) },
  ];
  return writeMarked(marked, layers, (start, end) => text.slice(start, end));
}

/** For a short text, such as a block's. */
export const plainTextOf = (marked: MarkedText) =>
  marked.runs?.length ? finishNow(joinPieces(plainPieces(marked))).text : marked.text;
