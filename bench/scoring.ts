// `--quality`: how good each engine's Markdown is.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { openPdf } from "pdf-pincer";
import type { EngineName } from "./entry.js";
import { printText } from "./installation.js";
import { type Converter, scoreQuality } from "./quality.js";
import { toVerdict } from "./report/figures.js";
import type { QualityResult } from "./report/results.js";

/** clawpdf has no Markdown, and stands for plain text. */
const operations = { "pdf-pincer": "markdown", clawpdf: "text", liteparse: "markdown", "pdf-inspector": "markdown" };
const targets = { lookups: 0.93, tables: 0.88, order: 0.95, headings: 0.85 };

export const scoredEngines = (engines: readonly EngineName[]) =>
  engines.filter((engine): engine is keyof typeof operations => engine in operations);

const converter =
  (node: string, engine: keyof typeof operations): Converter =>
  async (path) => {
    using document = await openPdf(path);
    const args = [printText, engine, operations[engine], path, `${document.pageCount}`];
    const options = { env: {}, timeout: 120_000, maxBuffer: Number.POSITIVE_INFINITY };
    return (await promisify(execFile)(node, args, options)).stdout;
  };

export async function scoreEngines(
  folder: string,
  engines: readonly EngineName[],
  node: string,
  progress: (step: string) => void,
): Promise<QualityResult> {
  const rows = [];
  for (const name of scoredEngines(engines)) {
    progress(name);
    const { files: _, ...scores } = await scoreQuality(converter(node, name), folder);
    rows.push({ name, ...scores });
  }
  const ours = rows.find(({ name }) => name === "pdf-pincer");
  const verdicts = Object.entries(targets).map(([metric, atLeast]) =>
    toVerdict(
      { label: `Score for ${metric}`, unit: "", atLeast },
      ours?.[metric as keyof typeof targets] ?? Number.NaN,
    ),
  );
  return { name: "quality", rows, targets: verdicts };
}
