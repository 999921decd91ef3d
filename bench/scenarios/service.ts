// What matters to a server or an agent: the event loop, memory, and the cost of each layer over the engine.
import { entry, type Scenario, type Target } from "../entry.js";
import { cost, own, share, us } from "../report/targets.js";
import { folderOfBulkyFiles } from "../work/samples.js";
import { asText, ours, threads, underLoad } from "./terms.js";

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

export const serviceScenarios: Record<string, Scenario> = {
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
  mixed: {
    title: "A busy server: files of every kind, with default settings",
    watchLoop: true,
    plan: ({ mixed }) => ({ ...underLoad(mixed), checks: ["answer"], entries: [ours("byDefault")] }),
    targets: [own("Event-loop delay, p99", "loopP99Ms", " ms", 5), own("Longest stall", "loopMaxMs", " ms")],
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
};
