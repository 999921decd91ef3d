// Damages PDFs in seeded ways: a folder's, or else our own. Each variant must give a result or a typed error, and must
// not pass for whole if its damage is evident.
// Usage: npm run evidence:damaged [-- [FOLDER] [--variants 2000] [--seed 1]]
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { createEngine, type ExtractOptions } from "pdf-pincer";
import { Chance } from "./chance.js";
import { damages, evidentDamages } from "./damages.js";
import { codeOf, fail, msSince, ordinaryFiles, pdfsIn, tally } from "./runs.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { variants: { type: "string", default: "2000" }, seed: { type: "string", default: "1" } },
});
const files = positionals[0]
  ? pdfsIn(positionals[0]).map((path) => [path, readFileSync(path)] as const)
  : Object.entries(await ordinaryFiles());

const engine = await createEngine();
let slowest = { variant: "", ms: 0 };

async function attempt(index: number): Promise<string> {
  const chance = new Chance(`${values.seed}:${index}`);
  const [file, whole] = files[index % files.length] as (typeof files)[number];
  const [name, damage] = chance.pick(Object.entries(damages));
  const variant = `Variant ${index} (${file}, ${name})`;
  const pdf = damage(Buffer.from(whole), chance);
  const options: ExtractOptions = {
    maxPages: 4,
    mode: chance.pick(["auto", "both", "text"] as const),
    format: chance.pick(["text", "markdown"] as const),
    password: "secret",
    ocr: chance.below(8) === 0,
  };
  const began = performance.now();
  try {
    const { omitted, notices, text } = await engine.extract(pdf, options);
    if (/crashed|timeoutMs|maxMemoryMb/.test(`${notices}`)) console.log(`${variant}: ${notices?.at(-1)}`);
    if (omitted.some(({ reason }) => reason === "page_error")) return "result with page_error";
    if (/cut short|damaged/.test(`${notices}`)) return "result with a notice";
    if (text === (await engine.extract(whole, options)).text) return "the whole file's text";
    if (name in evidentDamages) fail(`${variant} passes for whole`);
    return `other text and no notice, after: ${name}`;
  } catch (error) {
    if (!/^(format|password|security)$/.test(codeOf(error))) console.log(`${variant}: ${error}`);
    return codeOf(error);
  } finally {
    if (msSince(began) > slowest.ms) slowest = { variant, ms: msSince(began) };
  }
}

const start = performance.now();
const outcomes = await tally(Number(values.variants), 4, attempt);
console.table(outcomes);
console.log(`${values.variants} variants of ${files.length} files in ${msSince(start)} ms`);
console.log(`The slowest took ${slowest.ms} ms: ${slowest.variant}`);
console.log(`Worker restarts: ${engine.stats().restarts}`);
