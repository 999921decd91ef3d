// The calls that pdf-pincer and clawpdf share, so that both run the very same code.
import type { ExtractMode, ExtractResult, PdfDocument, PdfEngine } from "clawpdf";
import { dpi, type LoadedJob, type Operation, pageNumbers, unlimited } from "../runner/protocol.js";

type Engine = Pick<PdfEngine, "open" | "extract">;
type Library = {
  encodePng(rgba: Uint8Array, size: { width: number; height: number }): Promise<Uint8Array>;
  extractPdf(bytes: Uint8Array): Promise<ExtractResult>;
};

const toOutput = ({ text, images }: ExtractResult) => ({ text, images: images.map(({ bytes }) => bytes) });

export const withoutBudgets = ({ pages }: LoadedJob) => ({
  maxPages: pages,
  maxTextChars: unlimited,
  image: { dpi, maxPixels: unlimited, maxDimension: unlimited },
});

export function operationsOf(engine: Engine, { encodePng, extractPdf }: Library) {
  const extract =
    (mode: ExtractMode): Operation =>
    async (job) =>
      toOutput(await engine.extract(job.bytes, { mode, ...withoutBudgets(job) }));
  const byDefault: Operation = async ({ bytes }) => toOutput(await extractPdf(bytes));

  /** OpenClaw's loop: one page after another, through the synchronous methods. */
  async function eachPage<T>(job: LoadedJob, work: (page: ReturnType<PdfDocument["page"]>) => T | Promise<T>) {
    using document = await engine.open(job.bytes);
    const results = [];
    for (const number of pageNumbers(job)) results.push(await work(document.page(number)));
    return results;
  }

  const syncText: Operation = async (job) => ({ text: (await eachPage(job, (page) => page.text())).join("\n\n") });
  const syncPng: Operation = async (job) => ({
    images: await eachPage(job, (page) => {
      const { rgba, width, height } = page.render({ dpi, forms: true });
      return encodePng(rgba, { width, height });
    }),
  });
  return { text: extract("text"), png: extract("images"), both: extract("both"), byDefault, syncText, syncPng };
}
