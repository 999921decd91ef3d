// Whether ten times the work takes ten times as long.
import { type Entry, entry, type Scenario } from "../entry.js";
import { cost, us } from "../report/targets.js";
import type { OperationName } from "../runner/adapters.js";
import { bulkyFile, report, scannedReport } from "../work/samples.js";
import { asText, ours } from "./terms.js";

/** `unit` ends the names of two entries: one for `size`, and one for ten times that. */
type Pair = { size: number; unit: string; entry(name: string, size: number): Entry | Promise<Entry> };

const onReport = (unit: string, operation: OperationName<"pdf-pincer">): Pair => ({
  size: 200,
  unit,
  entry: (name, pages) => ours(operation, name, { jobs: [report(pages)], checks: ["answer"] }),
});

const pairs: Pair[] = [
  { size: 200, unit: "pages", entry: (name, pages) => ours("text", name, { jobs: [report(pages)] }) },
  { size: 5, unit: "MB", entry: (name, size) => ours("text", name, { jobs: [bulkyFile(size)], repeats: 5 }) },
  { size: 20, unit: "calls", entry: (name, calls) => ours("text", name, { repeats: calls, inFlight: calls }) },
  {
    size: 2,
    unit: "pages by OCR",
    entry: async (name, pages) => ours("parallelOcr", name, { jobs: [await scannedReport(pages)], checks: ["answer"] }),
  },
  onReport("pages ranked", "rank"),
  onReport("pages in chunks", "chunks"),
  {
    size: 200,
    unit: "pages by convert",
    entry: (name, pages) => entry(name, us, "programs", "pincerConvert", { jobs: [report(pages)] }),
  },
];

export const scaling: Scenario = {
  title: "Ten times the size",
  about: "Generated files",
  plan: async () => ({
    ...asText([report(10)]),
    entries: await Promise.all(
      pairs.flatMap(({ size, unit, entry }) => [size, size * 10].map((count) => entry(`${count} ${unit}`, count))),
    ),
  }),
  targets: pairs.map(({ size, unit }) => cost(`${size * 10} ${unit}`, `${size} ${unit}`, 11)),
};
