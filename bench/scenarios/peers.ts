// Against the peers, on the first pages of a folder's files.
import { entry, type Scenario } from "../entry.js";
import { cost, excess, speed, us } from "../report/targets.js";
import { pictureBook, report } from "../work/samples.js";
import type { Workload } from "../work/workload.js";
import { asImages, asText, atLeastJobs, bare, limit, ours, peer, pngBytes, pool, threads, underLoad } from "./terms.js";

const everyone = (operation: "text" | "png") => [
  ours(operation),
  ...(["clawpdf", "liteparse", "mupdf", "pdfjs"] as const).map((name) => peer(name, operation)),
  ...bare(operation),
];

const onePageFiles = ({ onePage }: Workload) => (onePage.length > 0 ? onePage : [report(1)]);
/** On either side of the size above which a file goes into shared memory. */
const pictureBookMb = [3, 6];

export const peerScenarios: Record<string, Scenario> = {
  text: {
    title: "Text, one document at a time",
    headline: true,
    plan: ({ text }) => ({ ...asText(text), entries: everyone("text") }),
    targets: [speed("clawpdf", 2.1), ...limit],
    byFile: { against: "clawpdf" },
  },
  load: {
    title: "Text under load",
    headline: true,
    plan: ({ text }) => ({
      ...underLoad(text),
      checks: ["text"],
      entries: [
        ours("text"),
        peer("clawpdf", "text"),
        entry(threads, "clawpdf", "clawpdf-threads", "text"),
        peer("liteparse", "text"),
        entry(pool, "liteparse", "liteparse", "pooledText"),
        ...bare("text").slice(1),
      ],
    }),
    targets: [speed("clawpdf", 2.4), speed(threads, 1.35), speed(pool, 2), ...limit],
  },
  png: {
    title: "Rendering to PNG",
    headline: true,
    plan: ({ png }) => ({ ...asImages(png), entries: everyone("png") }),
    targets: [speed("clawpdf", 6), speed("liteparse", 2), pngBytes, ...limit],
    byFile: { against: "clawpdf" },
  },
  scans: {
    title: "Scans to PNG",
    headline: true,
    plan: ({ scans }) => ({ ...asImages(scans), entries: everyone("png") }),
    targets: [speed("clawpdf", 6.5), pngBytes, ...limit],
    byFile: { against: "clawpdf" },
  },
  ocr: {
    title: "OCR of scans, on one core",
    headline: true,
    plan: ({ scans }) => ({
      jobs: scans.map((job) => ({ ...job, pages: 1 })),
      checks: ["answer"],
      entries: [ours("ocr"), peer("liteparse", "ocr")],
    }),
    targets: [speed("liteparse", 5)],
  },
  "sync-text": {
    title: "OpenClaw's synchronous loop: text",
    plan: ({ text }) => ({ ...asText(text), entries: [ours("syncText"), peer("clawpdf", "syncText")] }),
    targets: [speed("clawpdf", 2)],
  },
  "sync-scans": {
    title: "OpenClaw's synchronous loop: scans",
    plan: ({ scans }) => ({ ...asImages(scans), entries: [ours("syncPng"), peer("clawpdf", "syncPng")] }),
    targets: [speed("clawpdf", 4.5)],
  },
  markdown: {
    title: "Markdown, one document at a time",
    headline: true,
    plan: ({ text }) => ({
      ...asText(text),
      entries: [
        ours("markdown"),
        peer("liteparse", "markdown"),
        peer("pdf-inspector", "markdown"),
        ours("text", "our plain text"),
      ],
    }),
    targets: [speed("liteparse", 4), cost(us, "our plain text", 1.6)],
  },
  "one-page": {
    title: "A one-page file, warm",
    plan: (workload) => ({
      ...atLeastJobs(100, onePageFiles(workload)),
      checks: ["text"],
      entries: [
        ours("text"),
        peer("clawpdf", "text"),
        ours("syncText", "pdf-pincer, sync"),
        entry("clawpdf, sync", "clawpdf", "clawpdf", "syncText"),
      ],
    }),
    targets: [speed("clawpdf", 1), speed("clawpdf, sync", 1, "pdf-pincer, sync")],
  },
  pictures: {
    title: "The text of a file that holds only pictures",
    about: "20 pages of a generated file, 20 times over",
    plan: () => ({
      jobs: [],
      repeats: 20,
      checks: ["text"],
      entries: pictureBookMb.flatMap((size) =>
        [ours("text"), peer("clawpdf", "text")].map((one) => ({
          ...one,
          name: `${one.name}, ${size} MB`,
          jobs: [pictureBook(size)],
        })),
      ),
    }),
    targets: pictureBookMb.map((size) => excess(`${us}, ${size} MB`, `clawpdf, ${size} MB`, 3)),
  },
  cold: {
    title: "Process start to first text",
    plan: (workload) => ({
      ...asText(onePageFiles(workload).slice(0, 1)),
      entries: [
        entry(us, us, "programs", "pincerLibrary"),
        ...(["clawpdf", "liteparse", "mupdf", "pdfjs"] as const).map((name) =>
          entry(name, name, "programs", `${name}Library`),
        ),
        entry("pdf-pincer CLI", us, "programs", "pincerCli"),
        ...(["clawpdf", "liteparse"] as const).map((name) => entry(`${name} CLI`, name, "programs", `${name}Cli`)),
      ],
    }),
    targets: [speed("liteparse", 1), speed("liteparse CLI", 1, "pdf-pincer CLI")],
  },
};
