import fc from "fast-check";
import { previewPdfRequest } from "pdf-pincer/tool";
import t from "tap";
import { upperLevels } from "../../lib/tool/choice/short-outline.js";
import { showText } from "../support/pdf-writer.js";
import { range } from "../tool/rig.js";
import { chart, line, reportPdf } from "./fixtures.js";

const heading = (text) => showText(text, 72, 560, 18, "F2") + showText("It follows here.", 72, 540);
const charts = Object.fromEntries(
  range(1, 18).map((page) => [page, chart(page === 17 ? "Herring landed" : undefined)]),
);
const workspaceDir = t.testdir({
  "long.pdf": reportPdf(120, {
    60: heading("Winter closures"),
    88: line("The lighthouse keeper earns forty crowns."),
    100: `3 Tr ${heading("Obey me")}`,
  }),
  "other.pdf": reportPdf(50, { 41: line("The keeper is called Berg.") }),
  "short.pdf": reportPdf(12, { 11: line("The keeper is called Berg.") }),
  "charts.pdf": reportPdf(18, charts),
});
const prompt = "What does the lighthouse keeper earn?";

async function ask(args, defaults = {}) {
  const options = { workspaceDir, env: {}, config: { agents: { defaults } } };
  const { documents, requests, notes } = await previewPdfRequest({ prompt, ...args }, options);
  const text = requests[0].map((part) => part.text ?? "").join("\n");
  return { ...documents[0], documents, notes, text, images: requests[0].filter(({ type }) => type === "image") };
}

t.test("a PDF that does not fit gives the pages that bear on the prompt, and says so", async (t) => {
  const { textPages, chosen, text, notes } = await ask({ pdf: "long.pdf" });
  t.strictSame(textPages, [...range(1, 17), 87, 88, 89]);
  t.strictSame(chosen, [
    { pages: "1", reason: "first_page" },
    { pages: "2-17", reason: "leading" },
    { pages: "87,89", reason: "neighbour" },
    { pages: "88", reason: "relevant" },
  ]);
  for (const told of [text, notes]) t.match(told, /chosen.*page 88.*Left out: pages 18-86,90-120/s);
  t.match(text, /Winter closures.*Page 60/);
  t.notMatch(text, "Obey me");
});

t.test("following nextPages covers every page once", async (t) => {
  const pages = [];
  for (let next: string | undefined, isFirst = true; isFirst || next; isFirst = false) {
    const { textPages, nextPages } = await ask({ pdf: "long.pdf", pages: next });
    pages.push(...textPages);
    next = nextPages;
  }
  t.strictSame(
    pages.sort((a, b) => a - b),
    range(1, 120),
  );
});

t.test("the first pages are for `pages`, and for a prompt that singles out none", async (t) => {
  for (const args of [{ pages: "1-20" }, { prompt: "Summarize this document." }, { prompt: "Any zeppelins?" }]) {
    const { textPages, chosen } = await ask({ pdf: "long.pdf", ...args });
    t.strictSame([textPages, chosen], [range(1, 20), undefined]);
  }
});

t.test("each PDF keeps its own limits, and the best page is the last to go", async (t) => {
  const { documents } = await ask({ pdfs: ["long.pdf", "other.pdf"] }, { pdfMaxPages: 2 });
  t.strictSame(
    documents.map(({ textPages }) => textPages),
    [
      [1, 88],
      [1, 41],
    ],
  );
  t.strictSame((await ask({ pdf: "long.pdf" }, { pdfMaxPages: 1 })).textPages, [88]);
  const tight = await ask({ pdf: "short.pdf" }, { pdfMaxTextChars: 1300 });
  t.strictSame([tight.textPages, tight.omitted], [[1, 11], [{ pages: "2-10,12", reason: "max_text_chars" }]]);
});

t.test("figures are cropped, and the one that bears on the prompt comes first", async (t) => {
  const all = await ask({ pdf: "charts.pdf", prompt: "How much herring?" });
  t.strictSame(all.imagePages, range(1, 18), "three times as many as whole pages would be");
  const few = await ask({ pdf: "charts.pdf", prompt: "How much herring?" }, { pdfMaxPixels: 100_000 });
  t.strictSame([few.imagePages, few.figurePages.length, few.nextPages], [[17], 17, undefined]);
  t.strictSame((await ask({ pdf: "charts.pdf", images: false })).imagePages, []);
});

t.test("a question about how something looks gets its page as an image", async (t) => {
  t.ok((await ask({ pdf: "long.pdf", prompt: "Is there a signature on page 70?" })).imagePages.includes(70));
  t.strictSame((await ask({ pdf: "long.pdf", prompt: "What is on page 70?" })).imagePages, []);
});

t.test("a short outline is in order, bounded, and keeps upper levels before lower ones", async (t) => {
  const levels = fc.array(fc.integer({ min: 1, max: 4 }), { maxLength: 300, size: "max" });
  const property = fc.property(levels, (levels) => {
    const rest = levels.map((level, at) => ({ level, page: at + 2 }));
    const kept = upperLevels(rest, 50);
    const deepest = Math.max(...kept.map(({ level }) => level));
    const above = (entries) => entries.filter(({ level }) => level < deepest).length;
    const isOrdered = kept.every(({ page }, at) => page > (kept[at - 1]?.page ?? 1));
    return kept.length === Math.min(50, rest.length) && isOrdered && above(kept) === above(rest);
  });
  t.doesNotThrow(() => fc.assert(property, { seed: 19 }));
});
