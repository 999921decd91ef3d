// The documents of `--long`.
import { entry, type Scenario } from "../entry.js";
import { excess, own, speed, us } from "../report/targets.js";
import { asImages, asText, bare, bareAll, ours, peer, pngBytes } from "./terms.js";

const firstPages = "the tool, told the first pages";

export const longScenarios: Record<string, Scenario> = {
  "long-text": {
    title: "Long documents: text",
    headline: true,
    plan: ({ long }) => ({
      ...asText(long.text),
      entries: [ours("text"), peer("clawpdf", "text"), ...bare("text").slice(1)],
    }),
    targets: [speed("clawpdf", 2.2), speed(bareAll)],
    byFile: { against: "clawpdf" },
  },
  "long-png": {
    title: "Long documents: first pages to PNG",
    headline: true,
    plan: ({ long }) => ({
      ...asImages(long.png),
      entries: [ours("png"), peer("clawpdf", "png"), ...bare("png").slice(1)],
    }),
    targets: [speed("clawpdf", 6), pngBytes, speed(bareAll)],
    byFile: { against: "clawpdf", atLeast: 3 },
  },
  "long-markdown": {
    title: "Long documents: Markdown",
    headline: true,
    plan: ({ long }) => ({ ...asText(long.markdown), entries: [ours("markdown"), peer("liteparse", "markdown")] }),
    targets: [speed("liteparse", 3.2)],
    byFile: { against: "liteparse" },
  },
  "long-default": {
    title: "Long documents: extractPdf with no options",
    headline: true,
    plan: ({ long }) => ({
      jobs: long.opening,
      checks: ["answer"],
      entries: [ours("byDefault"), peer("clawpdf", "byDefault")],
    }),
    targets: [speed("clawpdf")],
    byFile: { against: "clawpdf" },
  },
  "long-tool": {
    title: "Long documents: the tool, with default settings",
    plan: ({ long }) => ({
      jobs: long.asked,
      checks: ["answer"],
      entries: [entry(us, us, "tool", "askByDefault"), entry(firstPages, us, "tool", "askOfFirstPages")],
    }),
    targets: [own("A call, p50", "p50Ms", " ms"), own("A call, p99", "p99Ms", " ms"), excess(us, firstPages)],
    byFile: { against: firstPages },
  },
};
