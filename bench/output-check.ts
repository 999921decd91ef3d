// Compares what an engine saved with what pdf-pincer, in the harness's own process, reads from the same pages.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { openPdf } from "pdf-pincer";
import { PNG } from "pngjs";
import type { Check } from "./entry.js";
import { inkGrid, sharedInk, sharedWords } from "./likeness.js";
import { dpi, type Job, pageNumbers } from "./runner/protocol.js";

const leastShared = 0.7;
/** Engines round a page's size differently. */
const pixelSlack = 1;

type Reference = { text: string; sizes: number[][]; ink: number[] };

const references = new Map<string, Reference>();

async function referenceFor(job: Job): Promise<Reference> {
  const key = `${job.pages} ${job.path}`;
  if (references.has(key)) return references.get(key) as Reference;
  using document = await openPdf(job.path);
  const pages = pageNumbers(job).map((number) => document.page(number));
  const reference = {
    text: pages.map((page) => page.text()).join("\n"),
    sizes: pages.map(({ width, height }) => [width, height].map((points) => Math.ceil((points * dpi) / 72))),
    ink: inkGrid(document.page(1).render({ dpi, forms: true })),
  };
  references.set(key, reference);
  return reference;
}

const unlike = (what: string, share: number) =>
  share < leastShared ? `only ${Math.round(share * 100)}% of its ${what} matches` : undefined;

/** Every image's size is checked, and the first one's content. */
function imageFault({ sizes, ink }: Reference, files: Buffer[]): string | undefined {
  if (files.length !== sizes.length) return `it gave ${files.length} images for ${sizes.length} pages`;
  for (const [index, file] of files.entries()) {
    const [expected = [], actual] = [sizes[index], [file.readUInt32BE(16), file.readUInt32BE(20)]];
    const isOff = actual.some((side, axis) => Math.abs(side - (expected[axis] ?? 0)) > pixelSlack);
    if (isOff) return `page ${index + 1} is ${actual.join("x")} pixels, not ${expected.join("x")}`;
  }
  const { width, height, data } = PNG.sync.read(files[0] as Buffer);
  return unlike("first image", sharedInk(ink, inkGrid({ width, height, rgba: data })));
}

/** Says what is wrong with the output of the job at `index`, if anything. */
export async function findFault(folder: string, index: number, job: Job, checks: readonly Check[]) {
  const saved = (extension: string) =>
    readdirSync(folder)
      .filter((name) => name.startsWith(`${index}-`) && name.endsWith(extension))
      .sort((a, b) => a.localeCompare(b, "en", { numeric: true }))
      .map((name) => readFileSync(join(folder, name)));
  const text = Buffer.concat(saved(".txt")).toString("utf16le");
  const faults: Record<Check, () => Promise<string | undefined>> = {
    answer: async () => (text === "" && saved(".png").length === 0 ? "it gave nothing" : undefined),
    text: async () => unlike("text", sharedWords((await referenceFor(job)).text, text)),
    images: async () => imageFault(await referenceFor(job), saved(".png")),
  };
  for (const check of checks) {
    const fault = await faults[check]().catch((error: Error) => `its output cannot be checked: ${error.message}`);
    if (fault) return fault;
  }
  return undefined;
}
