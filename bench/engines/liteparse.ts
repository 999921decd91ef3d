import { dirname, join } from "node:path";
import { LiteParse } from "@llamaindex/liteparse";
import { usableCores } from "../../lib/engine/runtime/host.js";
import { cli, dpi, type Operation, pageNumbers, textPages } from "../runner/protocol.js";

/** liteparse's default. */
const ocrDpi = 150;

const parsers = new Map<string, LiteParse>();

/** Settings are fixed when a parser is made, so there is one for each set of them. */
function parser(settings: object): LiteParse {
  const key = JSON.stringify(settings);
  if (!parsers.has(key)) parsers.set(key, new LiteParse({ ocrEnabled: false, quiet: true, dpi, ...settings }));
  return parsers.get(key) as LiteParse;
}

const parse =
  (outputFormat: string): Operation =>
  async ({ bytes, pages }) => ({ text: (await parser({ outputFormat, maxPages: pages }).parse(bytes)).text });

export const text = parse("text");
export const markdown = parse("markdown");

/** It reads the English model that we ship, so that it downloads nothing. A page with no text still counts. */
export const ocr: Operation = async ({ bytes, pages }) => {
  const tessdataPath = join(dirname(cli), "../../build/tessdata");
  const reader = parser({
    outputFormat: "text",
    maxPages: pages,
    ocrEnabled: true,
    dpi: ocrDpi,
    numWorkers: 1,
    tessdataPath,
  });
  return { text: `${(await reader.parse(bytes)).text}\n` };
};

/** One pool serves all jobs: they have the same limit on pages, which shorter files do not reach. */
export const pooledText: Operation = async ({ bytes }) => {
  const pool = parser({ outputFormat: "text", maxPages: textPages, poolSize: usableCores() });
  return { text: (await pool.parse(bytes)).text };
};

export const png: Operation = async (job) => {
  const screenshots = await parser({ renderFormFields: true }).screenshot(job.bytes, pageNumbers(job));
  return { images: screenshots.map(({ imageBuffer }) => imageBuffer) };
};
