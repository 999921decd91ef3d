// How large a request is, with no tokenizer: each model has its own, and its server corrects us where it matters.
import type { ModelRequest, Part } from "../../../providers/types.js";

export type RequestSize = {
  /** A little over what today's tokenizers make of the text. */
  textTokens: number;
  /** Well under what any makes of it. */
  minTokens: number;
  /** Of the text. No token is shorter than a byte. */
  bytes: number;
  imageTokens: number;
};

/** Tokens a character. Several tokenizers give each digit one of its own. */
const rates = { letter: 0.28, space: 0.2, digit: 0.9, symbol: 0.7, alphabetic: 0.5, other: 1.1 };
/** A run of one symbol, such as a line to write on, is a few tokens. */
const repeatRate = 0.15;
const minTokensPerWord = 0.7;
/** Chinese and Japanese have no spaces to count words by. */
const minTokensPerIdeograph = 0.3;
/** Claude and Qwen have the smallest patches, and scale down beyond about this many. */
const patchPixels = 28;
const maxImageTokens = 4800;
/** The role markers that a chat template puts around a message, in a model that reads bytes. */
const templateText = " ".repeat(60);

export const pixelsPerToken = patchPixels ** 2;

const noSize: RequestSize = { textTokens: 0, minTokens: 0, bytes: 0, imageTokens: 0 };

export const sumOf = (sizes: RequestSize[]): RequestSize =>
  sizes.reduce(
    (sum, size) => ({
      textTokens: sum.textTokens + size.textTokens,
      minTokens: sum.minTokens + size.minTokens,
      bytes: sum.bytes + size.bytes,
      imageTokens: sum.imageTokens + size.imageTokens,
    }),
    noSize,
  );

function kindOf(code: number): keyof typeof rates {
  if (code >= 0x80) return code < 0x800 ? "alphabetic" : "other";
  if (code <= 0x20) return "space";
  if (code >= 0x30 && code <= 0x39) return "digit";
  return (code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a ? "letter" : "symbol";
}

const asciiRates = Float64Array.from({ length: 0x80 }, (_, code) => rates[kindOf(code)]);
const isAlphanumeric = Array.from({ length: 0x80 }, (_, code) => ["letter", "digit"].includes(kindOf(code)));

export function sizeOfText(text: string): RequestSize {
  let textTokens = 0;
  let minTokens = 0;
  let isInWord = false;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    const rate = code < 0x80 ? (asciiRates[code] as number) : rates[kindOf(code)];
    const continuesRule = index > 0 && code === text.charCodeAt(index - 1) && code < 0x80 && !isAlphanumeric[code];
    textTokens += continuesRule ? repeatRate : rate;
    // Rows of dots and dashes can take very few tokens, so they are not words.
    const isWordy = code >= 0x80 ? code < 0x2000 || code >= 0x3040 : isAlphanumeric[code];
    if (code >= 0x3040 && code < 0xa000) minTokens += minTokensPerIdeograph;
    else if (isWordy && !isInWord) minTokens += minTokensPerWord;
    isInWord = Boolean(isWordy) || (isInWord && code > 0x20);
  }
  return { textTokens, minTokens, bytes: Buffer.byteLength(text), imageTokens: 0 };
}

export function sizeOfImage({ width, height }: { width: number; height: number }): RequestSize {
  const patches = Math.ceil(width / patchPixels) * Math.ceil(height / patchPixels);
  return { ...noSize, imageTokens: Math.min(patches, maxImageTokens) };
}

/** A whole PDF counts as nothing: only its provider knows what it makes of one. */
export const sizeOfParts = (parts: Part[]): RequestSize =>
  sumOf(
    parts.map((part) =>
      part.type === "text" ? sizeOfText(part.text) : part.type === "image" ? sizeOfImage(part) : noSize,
    ),
  );

export function sizeOfRequest({ parts, prompt, schema, tools, rounds = [] }: ModelRequest): RequestSize {
  const replies = rounds.map(({ reply }) => [reply.text, reply.calls, templateText.repeat(2)]);
  // Servers write these in forms of their own, or not at all.
  const uncertain = sizeOfText(JSON.stringify([schema, tools, replies, templateText]));
  const reasoningTokens = rounds.reduce((sum, { reply }) => sum + reply.usage.outputTokens, 0);
  return sumOf([
    sizeOfParts([...parts, ...rounds.flatMap(({ results }) => results.flatMap((result) => result.parts))]),
    sizeOfText(prompt),
    {
      ...uncertain,
      textTokens: uncertain.textTokens + reasoningTokens,
      bytes: uncertain.bytes + reasoningTokens,
      minTokens: 0,
    },
  ]);
}
