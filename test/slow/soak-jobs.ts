// The kinds of job in a soak.
import type { ExtractOptions, PdfDocument, PdfEngine } from "pdf-pincer";
import { behindJunk, packedAndCut, withRuinedStream } from "../support/damage.js";
import { lockedPdf, textPdf } from "../support/documents.js";
import { ordinaryFiles } from "./runs.js";

/** Each page that a job returned, whole, and whether it reported one as failed. */
export type JobResult = { pages: unknown[]; lostPage?: boolean; rest?: unknown };
export type SoakJob = { name: string; run(engine: PdfEngine, signal?: AbortSignal): Promise<JobResult> };

type Kind = (engine: PdfEngine, pdf: Uint8Array, options: ExtractOptions) => Promise<JobResult>;

const image = { dpi: 40, minDpi: 10 };

const extracting =
  (own: ExtractOptions): Kind =>
  async (engine, pdf, options) => {
    // With a limit on text, a lost page would make room for one that the serial run left out.
    const result = await engine.extract(pdf, { ...options, ...own, maxTextChars: 1e8 });
    const read = result.pages.filter(({ ocrUnread }) => ocrUnread !== "failed");
    const lostPage = read.length < result.pages.length || result.omitted.some(({ reason }) => reason === "page_error");
    // Markdown and images are shaped by the other pages of their call, so only plain text outlives a page's loss.
    return { pages: own.format ? [] : read.map(({ page, text }) => [page, text]), lostPage, rest: result };
  };

const opening =
  (use: (document: PdfDocument) => unknown[]): Kind =>
  async (engine, pdf, options) => {
    using document = await engine.open(pdf, options);
    return { pages: await Promise.all(use(document)) };
  };

const firstPages = (document: PdfDocument) => [...document.pages({ to: Math.min(3, document.pageCount) })];

const kinds: Record<string, Kind> = {
  text: extracting({ mode: "text", maxPages: 60 }),
  markdown: extracting({ mode: "text", format: "markdown" }),
  blocks: extracting({ mode: "text", format: "markdown", blocks: true, maxPages: 4 }),
  ocr: extracting({ mode: "text", ocr: true, maxPages: 2 }),
  auto: extracting({ image, maxPages: 4 }),
  "blocking text": opening((document) => firstPages(document).map((page) => page.text())),
  "blocking render": opening((document) => firstPages(document).map((page) => page.render({ width: 100 }))),
  png: opening((document) => firstPages(document).map((page) => page.png({ width: 200 }))),
  search: async (engine, pdf, options) => {
    using document = await engine.open(pdf, options);
    const result = await document.search("ledger", { ocr: true, range: "1", signal: options.signal });
    return { pages: [], lostPage: /failed|crashed/i.test(`${result.notices}`), rest: result };
  },
  stream: async (engine, pdf, options) => {
    const result: JobResult = { pages: [] };
    for await (const page of engine.stream(pdf, { ...options, mode: "both", image })) {
      if (page.error) result.lostPage = true;
      else result.pages.push(page);
      if (page.page === 2) break;
    }
    return result;
  },
};

/** Every kind of job on each of our own files, and on each of `others`. */
export async function soakJobs(others: Record<string, Uint8Array>): Promise<SoakJob[]> {
  const files = {
    ...(await ordinaryFiles()),
    "locked out": lockedPdf("another"),
    "beyond repair": textPdf(2).subarray(0, 400),
    "cut in its table": packedAndCut(textPdf(3)),
    "behind junk": behindJunk(textPdf(3)),
    "with a page in part": withRuinedStream(textPdf(3), 1, 0.7),
    "with a page lost": withRuinedStream(textPdf(3), 1),
    ...others,
  };
  return Object.entries(files).flatMap(([file, pdf]) =>
    Object.entries(kinds).map(
      ([kind, run]): SoakJob => ({
        name: `${kind} of ${file}`,
        run: (engine, signal) => run(engine, pdf, { password: "secret", signal }),
      }),
    ),
  );
}
