// Damages a folder's PDFs in seeded ways. Each variant must give a result or a typed error.
// Usage: npm run evidence:damaged -- FOLDER [--variants 2000] [--seed 1]
import { readFile } from "node:fs/promises";
import { parseArgs } from "node:util";
import { createEngine } from "pdf-pincer";
import { Chance } from "./chance.js";
import { codeOf, msSince, pdfsIn, tally } from "./runs.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { variants: { type: "string", default: "2000" }, seed: { type: "string", default: "1" } },
});
if (!positionals[0]) throw new Error("Name a folder of PDFs: npm run evidence:damaged -- FOLDER");
const paths = pdfsIn(positionals[0]);

type Damage = (pdf: Buffer, chance: Chance) => Buffer;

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

const damages: Record<string, Damage> = {
  "changed bytes": (pdf, chance) => {
    for (let left = 1 + chance.below(200); left > 0; left--) pdf[chance.below(pdf.length + 1)] = chance.below(256);
    return pdf;
  },
  "cut short": (pdf, chance) => pdf.subarray(0, chance.below(pdf.length + 1)),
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

const engine = await createEngine();
const start = performance.now();
let slowestMs = 0;

const outcomes = await tally(Number(values.variants), 4, async (index) => {
  const chance = new Chance(`${values.seed}:${index}`);
  const path = paths[index % paths.length] as string;
  const [name, damage] = chance.pick(Object.entries(damages));
  const pdf = damage(await readFile(path), chance);
  const options = {
    maxPages: 4,
    mode: chance.pick(["auto", "both"] as const),
    format: chance.pick(["text", "markdown"] as const),
  };
  const began = performance.now();
  try {
    const { omitted } = await engine.extract(pdf, options);
    return omitted.some(({ reason }) => reason === "page_error") ? "result with page_error" : "result";
  } catch (error) {
    if (!/^(format|password|security)$/.test((error as { code: string }).code)) {
      console.log(`Variant ${index} (${path}, ${name}): ${error}`);
    }
    return codeOf(error);
  } finally {
    slowestMs = Math.max(slowestMs, msSince(began));
  }
});

console.table(outcomes);
console.log(
  `${values.variants} variants of ${paths.length} files in ${msSince(start)} ms, the slowest in ${slowestMs} ms`,
);
console.log(`Worker restarts: ${engine.stats().restarts}`);
