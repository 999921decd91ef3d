import { LiteParse } from "@llamaindex/liteparse";
import { usableCores } from "../../lib/engine/runtime/host.js";
import { dpi, type Operation, pageNumbers, textPages } from "../runner/protocol.js";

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

/** One pool serves all jobs: they have the same limit on pages, which shorter files do not reach. */
export const pooledText: Operation = async ({ bytes }) => {
  const pool = parser({ outputFormat: "text", maxPages: textPages, poolSize: usableCores() });
  return { text: (await pool.parse(bytes)).text };
};

export const png: Operation = async (job) => {
  const screenshots = await parser({ renderFormFields: true }).screenshot(job.bytes, pageNumbers(job));
  return { images: screenshots.map(({ imageBuffer }) => imageBuffer) };
};
