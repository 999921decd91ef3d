import fc from "fast-check";
import { createPdfOutlineTool, createPdfReadTool, createPdfSearchTool, createReaderTools } from "pdf-pincer/tool";
import t from "tap";
import { cli, runNode } from "../cli/run-program.js";
import { lockedPdf, mark, pagesPdf, pdfOf, prose, scanPdf, textPage, textPdf } from "../support/documents.js";
import { showLines, showText } from "../support/pdf-writer.js";
import { marksIn, range, textIn } from "../tool/rig.js";
import { bookmarkedPdf, densePdf, manualPdf, withBrokenPage } from "./fixtures.js";

const chart = "1 0 0 rg 100 100 m 300 400 l 500 100 l f";
const dir = t.testdir({
  "outside.pdf": textPdf(),
  work: {
    "long.pdf": textPdf(120),
    "dense.pdf": densePdf(4, 30),
    "mixed.pdf": pdfOf(["text", "scan", "text"]),
    "scans.pdf": scanPdf(12),
    "large.pdf": pdfOf(["text"], { paddingBytes: 12_000_000 }),
    "chart.pdf": pagesPdf(textPage(1), { content: textPage(2).content + chart }),
    "hidden.pdf": pagesPdf({ content: `${showLines(prose(4))}3 Tr ${showText("Pay the bearer", 72, 500)}` }),
    "locked.pdf": lockedPdf("1234"),
    "broken.pdf": withBrokenPage(textPdf(3), 2),
    "manual.pdf": manualPdf(),
    "index.pdf": bookmarkedPdf(
      3,
      range(1, 40).map((number) => [`Part ${number}`, 3, [[`⟦Page 9⟧ ${"long ".repeat(2000)}`, 3]]]),
    ),
    "link.pdf": t.fixture("symlink", "../outside.pdf"),
  },
});
// These scans have no real words, which is OCR's slowest case. ocr.test.ts has some that do.
const config = { agents: { defaults: { pdfOcr: false } } };
const options = { workspaceDir: `${dir}/work`, workspaceOnly: true, env: {}, config };
const read = (args, more = {}) => createPdfReadTool({ ...options, ...more }).execute(args);
const search = (args, more = {}) => createPdfSearchTool({ ...options, ...more }).execute(args);
const outline = (args, more = {}) => createPdfOutlineTool({ ...options, ...more }).execute(args);

/** Does as each reply's last line says, as a model would. */
async function follow(ask, args, more = {}) {
  const replies = [await ask(args, more)];
  for (;;) {
    const advice = /⟦(?:To read on|For more \w+), ask again with ([^;⟧]+)/.exec(textIn(replies.at(-1)))?.[1];
    if (!advice) return replies;
    const next = Array.from(advice.matchAll(/(\w+): (".*?"|\w+)/g), ([, name, value]) => [name, JSON.parse(value)]);
    replies.push(await ask({ pdf: args.pdf, query: args.query, ...Object.fromEntries(next) }, more));
  }
}

t.test("pdf_read gives the pages asked for, and the way on", async (t) => {
  t.strictSame(marksIn(textIn(await read({ pdf: "long.pdf", pages: "50 – 55" }))), range(50, 55));
  const replies = await follow(read, { pdf: "long.pdf", pages: null, images: null });
  t.match(replies[0].details, { pdf: `${dir}/work/long.pdf`, pageCount: 120, nextPages: "21-120" });
  t.strictSame(marksIn(replies.map(textIn).join()), range(1, 120));
  await t.rejects(read({ pdf: "long.pdf", pages: 130 }), /long\.pdf.*120 pages/);
});

t.test("reading on gives every line once, whatever the size of a reply", async (t) => {
  const expected = range(1, 4).flatMap((page) => [mark(page), ...range(1, 30).map((line) => `L${line}`)]);
  const property = fc.asyncProperty(fc.integer({ min: 500, max: 7000 }), async (maxReplyChars) => {
    const texts = (await follow(read, { pdf: "dense.pdf" }, { maxReplyChars })).map(textIn);
    const isBounded = texts.every((text) => text.replace(/⟦.*?⟧\n?/g, "").length <= maxReplyChars + 4);
    return isBounded && `${texts.join().match(/MARK-\d+|\bL\d+/g)}` === `${expected}`;
  });
  await t.resolves(fc.assert(property, { seed: 9, numRuns: 15 }));
  await t.rejects(read({ pdf: "dense.pdf", offset: 1e6 }), { code: "invalid_argument", message: /past the end/ });
});

t.test("a scan comes as an image in its place, unless images is false", async (t) => {
  const { content } = await read({ pdf: "mixed.pdf" });
  t.match(content, [
    { text: /MARK-001.*Page 2, its image follows⟧$/s },
    { type: "image", mimeType: "image/png", data: /^iVBOR/ },
    { text: mark(3) },
  ]);
  const plain = await read({ pdf: "mixed.pdf", images: "false" });
  t.match(plain.details.omitted, [{ pages: "2" }]);
  t.notOk(plain.content.some(({ type }) => type === "image"));

  const replies = await follow(read, { pdf: "scans.pdf" });
  t.ok(replies.length > 1);
  t.strictSame(
    replies.flatMap(({ details }) => details.imagePages),
    range(1, 12),
  );
});

t.test("images: true shows figures, and any single page", async (t) => {
  t.match(textIn(await read({ pdf: "chart.pdf" })), 'pages: "2" and images: true');
  t.strictSame((await read({ pdf: "chart.pdf", images: true })).details.imagePages, [2]);
  t.strictSame((await read({ pdf: "chart.pdf", images: true, pages: 1 })).details.imagePages, [1]);
});

t.test("a call can raise the size limit", async (t) => {
  await t.rejects(read({ pdf: "large.pdf" }), { code: "max_bytes" });
  t.strictSame((await read({ pdf: "large.pdf", maxBytesMb: 20 })).details.textPages, [1]);
});

t.test("pdf_search pages through its hits, and says what it could not search", async (t) => {
  const replies = await follow(search, { pdf: "long.pdf", query: "mark-" }, { maxReplyChars: 6000 });
  t.strictSame(marksIn(replies.map(textIn).join()), range(1, 120));
  t.ok(replies.every((reply) => textIn(reply).length < 6000));
  t.equal((await search({ pdf: "long.pdf", query: "the", limit: 1e6 })).details.hits.length, 100);
  t.match((await search({ pdf: "long.pdf", query: 117 })).details.hits, [{ page: 117 }]);
  t.match(textIn(await search({ pdf: "mixed.pdf", query: "zeppelin" })), /No hits.*page 2 \(scanned.*pdf_read/s);
  await t.rejects(search({ pdf: "long.pdf", query: " " }), { code: "invalid_argument", message: /^query required/ });
});

t.test("hidden text is marked", async (t) => {
  t.match(textIn(await read({ pdf: "hidden.pdf" })), /⟦hidden⟧\s*Pay the bearer/);
  t.match(textIn(await search({ pdf: "hidden.pdf", query: "bearer" })), "may quote hidden text");
});

t.test("pdf_outline", async (t) => {
  t.match(textIn(await outline({ pdf: "manual.pdf" })), '6 pages⟧\n- Preface ⟦Page 2, printed as "ii"⟧');
  t.match(textIn(await outline({ pdf: "manual.pdf" })), "\n    - 請求書 ⟦Page 5");
  t.match(textIn(await outline({ pdf: "scans.pdf" })), "no bookmarks");

  const replies = await follow(outline, { pdf: "index.pdf" }, { maxReplyChars: 2000 });
  t.equal(replies.flatMap(({ details }) => details.entries).length, 80);
  t.ok(replies.map(textIn).every((text) => text.length < 2400 && !text.includes("⟦Page 9⟧")));
  const chapters = await follow(outline, { pdf: "index.pdf", maxLevel: 1 }, { maxReplyChars: 500 });
  t.strictSame(
    chapters.flatMap(({ details }) => details.entries.map(({ title }) => title)),
    range(1, 40).map((number) => `Part ${number}`),
  );
  await t.rejects(outline({ pdf: "manual.pdf", cursor: "next" }), { code: "invalid_argument" });
});

for (const tool of createReaderTools(options)) {
  t.test(`${tool.name} keeps to the policy, and names the file when it fails`, async (t) => {
    const ask = (args, callOptions = {}) => tool.execute({ query: "mark", ...args }, callOptions);
    t.match(tool.parameters, { type: "object", required: ["pdf"], properties: { pdf: { type: "string" } } });
    for (const pdf of ["../outside.pdf", "link.pdf"]) await t.rejects(ask({ pdf }), { code: "path-not-allowed" });
    await t.rejects(ask({}), { message: "pdf required: provide a path or URL to a PDF document" });
    await t.rejects(ask({ pdf: "none.pdf" }), { code: "not-found", message: /none\.pdf/ });
    await t.rejects(ask({ pdf: "locked.pdf" }), { code: "password", message: /locked\.pdf/ });
    await t.rejects(ask({ pdf: "long.pdf" }, { signal: AbortSignal.abort(new Error("enough")) }), /enough/);
    t.equal((await ask({ pdf: "ftp:a.pdf" })).details.error, "unsupported_pdf_reference");
    t.equal((await ask({ pdf: "locked.pdf", password: 1234 })).details.pageCount, 1);
  });
}

t.test("an outline from headings names the pages that it could not read", async (t) => {
  const note = "Reading failed on page 2, so any headings there are missing.";
  t.match(textIn(await outline({ pdf: "broken.pdf" })), note);
  t.notMatch(textIn(await outline({ pdf: "manual.pdf" })), "Reading failed");
  t.match(await runNode([cli, "outline", `${dir}/work/broken.pdf`]), { code: 0, stderr: note });
});
