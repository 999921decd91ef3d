// Every scenario: its work, its entries and its targets. The targets are set for two cores.
import { usableCores } from "../lib/engine/runtime/host.js";
import { type Entry, entry, type Scenario, type Target, type Work } from "./entry.js";
import type { OperationName } from "./runner/adapters.js";
import type { Job } from "./runner/protocol.js";
import { bulkyFile, folderOfBulkyFiles, report } from "./samples.js";
import { cost, own, share, speed, us } from "./targets.js";
import type { Workload } from "./workload.js";

const threads = "clawpdf, all cores";
const pool = "liteparse, pool";
const bareOne = "bare PDFium, one core";
const bareAll = "bare PDFium, all cores";

const ours = (operation: OperationName<"pdf-pincer">, name = us, work?: Partial<Work>) =>
  entry(name, us, us, operation, work);
const peer = <Name extends "clawpdf" | "liteparse" | "mupdf" | "pdfjs" | "pdf-inspector">(
  name: Name,
  operation: OperationName<Name>,
) => entry(name, name, name, operation);
const bare = (operation: "text" | "png"): Entry[] => [
  { name: bareOne, engine: "bare", adapter: "bare", operation, processes: 1 },
  { name: bareAll, engine: "bare", adapter: "bare", operation, processes: usableCores() },
];
const everyone = (operation: "text" | "png") => [
  ours(operation),
  ...(["clawpdf", "liteparse", "mupdf", "pdfjs"] as const).map((name) => peer(name, operation)),
  ...bare(operation),
];

const vendors = ["anthropic", "google"] as const;
const uploads = { count: 10, eachMb: 10 };

const uploadTargets = (vendor: string): Target[] => [
  own(`Longest stall, ${vendor}`, "loopMaxMs", " ms", 20, vendor),
  {
    label: `Memory added beyond the files, ${vendor}`,
    unit: " MB",
    value: (of) => of(vendor, "peakMb") - of(vendor, "idleMb") - uploads.count * uploads.eachMb,
    atMost: 100,
  },
];

const limit = [
  speed(bareAll),
  own("Host CPU a page", "hostCpuUsPerPage", " µs"),
  own("Cores that one process can feed", "coresFed", ""),
];
const pngBytes = share("PNG bytes", "pngBytes", "clawpdf", 1);

const asText = (jobs: Job[]): Work => ({ jobs, checks: ["text"] });
const asImages = (jobs: Job[]): Work => ({ jobs, checks: ["images"] });
const atLeastJobs = (count: number, jobs: Job[]) => ({ jobs, repeats: Math.ceil(count / jobs.length) });
const underLoad = (jobs: Job[]) => ({ ...atLeastJobs(48, jobs), inFlight: 16 });
const onePageFiles = ({ onePage }: Workload) => (onePage.length > 0 ? onePage : [report(1)]);

export const scenarios: Record<string, Scenario> = {
  text: {
    title: "Text, one document at a time",
    headline: true,
    plan: ({ text }) => ({ ...asText(text), entries: everyone("text") }),
    targets: [speed("clawpdf", 2.3), ...limit],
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
    targets: [speed("clawpdf", 2.7), speed(threads, 1.35), speed(pool, 2), ...limit],
  },
  png: {
    title: "Rendering to PNG",
    headline: true,
    plan: ({ png }) => ({ ...asImages(png), entries: everyone("png") }),
    targets: [speed("clawpdf", 6.5), speed("liteparse", 2), pngBytes, ...limit],
  },
  scans: {
    title: "Scans to PNG",
    headline: true,
    plan: ({ scans }) => ({ ...asImages(scans), entries: everyone("png") }),
    targets: [speed("clawpdf", 4.5), pngBytes, ...limit],
  },
  ocr: {
    title: "OCR of scans, on one core",
    headline: true,
    plan: ({ scans }) => ({ jobs: scans, checks: ["answer"], entries: [ours("ocr"), peer("liteparse", "ocr")] }),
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
    targets: [speed("clawpdf", 3.5)],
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
  server: {
    title: "A busy server: text and PNG",
    headline: true,
    watchLoop: true,
    plan: ({ png, scans }) => ({
      ...underLoad([...png, ...scans]),
      checks: ["text", "images"],
      entries: [ours("both"), entry(threads, "clawpdf", "clawpdf-threads", "both")],
    }),
    targets: [own("Event-loop delay, p99", "loopP99Ms", " ms", 5), share("Peak memory", "peakMb", threads, 0.5)],
  },
  tool: {
    title: "The tool, with a model that answers at once",
    plan: ({ text, scans }) => ({
      jobs: [...text, ...scans],
      checks: ["answer"],
      entries: [entry("the engine alone", us, "tool", "engineAlone"), entry("the tool", us, "tool", "ask")],
    }),
    targets: [cost("the tool", "the engine alone", 1.15)],
  },
  upload: {
    title: "Ten 10 MB PDFs in one call, in native mode",
    about: "Generated files, sent to a model on loopback",
    watchLoop: true,
    plan: () => ({
      jobs: [folderOfBulkyFiles(uploads.count, uploads.eachMb)],
      primer: folderOfBulkyFiles(1, 0.1),
      checks: ["answer"],
      entries: vendors.map((vendor) => entry(vendor, us, "tool", vendor)),
    }),
    targets: vendors.flatMap(uploadTargets),
  },
  finding: {
    title: "Finding pages in the longest file",
    plan: ({ longest }) => ({
      jobs: longest,
      checks: ["answer"],
      entries: [ours("text", "text"), ours("search", "search"), ours("outline", "outline")],
    }),
    targets: [cost("search", "text", 1.2), cost("outline", "text")],
  },
  interfaces: {
    title: "The same Markdown through each interface",
    plan: ({ text }) => ({
      ...asText(text),
      entries: [
        ours("markdown", "the engine"),
        entry("pdf_read", us, "tool", "read"),
        entry("pdf_read over MCP", us, "mcp", "read"),
        entry("the CLI", us, "programs", "pincerMarkdownCli"),
      ],
    }),
    targets: ["pdf_read", "pdf_read over MCP", "the CLI"].map((name) => cost(name, "the engine")),
  },
  scaling: {
    title: "Ten times the pages, bytes or concurrent calls",
    about: "The text of generated files",
    plan: () => ({
      ...asText([report(10)]),
      entries: [
        ...[200, 2000].map((pages) => ours("text", `${pages} pages`, { jobs: [report(pages)] })),
        ...[5, 50].map((size) => ours("text", `${size} MB`, { jobs: [bulkyFile(size)], repeats: 5 })),
        ...[20, 200].map((calls) => ours("text", `${calls} calls`, { repeats: calls, inFlight: calls })),
      ],
    }),
    targets: [cost("2000 pages", "200 pages", 11), cost("50 MB", "5 MB", 11), cost("200 calls", "20 calls", 11)],
  },
};
