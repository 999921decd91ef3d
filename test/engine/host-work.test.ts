// Work on the host's thread whose size a PDF decides is bounded, done in steps, and leaves nothing large behind.
import { extractPdf, openPdf } from "pdf-pincer";
import t from "tap";
import { writeMarkdown } from "../../lib/engine/markdown/writer.js";
import { xfaLines } from "../../lib/engine/text/xfa-data.js";
import { root } from "../../scripts/programs.js";
import { runProgram } from "../cli/run-program.js";
import { textPage, textPdf } from "../support/documents.js";
import { extremePdf, wordy } from "../support/extreme.js";
import { PdfWriter } from "../support/pdf-writer.js";

/** Every value repeats four long names. */
function expandingXml() {
  const names = ["a", "b", "c"].map((letter) => letter.repeat(80));
  const [open, close] = [names.map((name) => `<${name}>`), names.toReversed().map((name) => `</${name}>`)];
  return `<xfa:data><form>${open.join("")}${"<v>1</v>".repeat(120_000)}${close.join("")}</form></xfa:data>`;
}

t.test("XFA data that would expand stops at its limit, and says so", async (t) => {
  const writer = new PdfWriter();
  writer.page(textPage(1));
  const pdf = writer.finish({
    catalog: `/AcroForm << /Fields [] /XFA [(datasets) ${writer.stream(`<xfa:datasets>${expandingXml()}</xfa:datasets>`)}] >>`,
  });
  using document = await openPdf(pdf);
  const text = document.page(1).text();
  t.ok(text.length < 1_200_000);
  t.match(text.slice(-200), /Not read: the form's data beyond a million characters$/);
});

t.test("long work has many steps, between which the event loop can run", async (t) => {
  const flat = `<xfa:data><form>${"<v/>".repeat(200_000)}</form></xfa:data>`;
  t.ok([...xfaLines({ bytes: flat, cut: false, dynamic: true }, [])].length > 100);
  const stars = { text: "*".repeat(1_000_000) };
  t.ok([...writeMarkdown([], [{ title: "Annotations", lines: [stars] }])].length > 100);
  t.ok([...writeMarkdown([{ kind: "table", rows: [[stars]] }])].length > 100);
});

t.test("a bookmark's title is cut before it is worked on", async (t) => {
  const writer = new PdfWriter();
  const page = writer.page(textPage(1));
  const bookmark = writer.add(`<< /Title <FEFF${"FDFA".repeat(500_000)}> /Dest [${page} /Fit] >>`);
  const pdf = writer.finish({ catalog: `/Outlines << /First ${bookmark} >>` });
  t.match((await extractPdf(pdf, { mode: "text", format: "markdown" })).text, "MARK-001");
  using document = await openPdf(pdf);
  t.match((await document.outline())[0].title, /^\ufdfa{100,2000}…$/);
});

/** Runs a program beside `a.pdf`, with few descriptors to spare. */
function runBeside(t, pdf, program) {
  const cwd = t.testdir({
    "a.pdf": pdf,
    "program.mjs": program,
    node_modules: { "pdf-pincer": t.fixture("symlink", root) },
  });
  return runProgram("sh", ["-c", 'ulimit -n 128 && "$0" --expose-gc program.mjs', process.execPath], { cwd });
}

t.test("a small result keeps no large page alive", async (t) => {
  const program = `
    import { extractPdf, openPdf } from "pdf-pincer";
    const kept = [];
    const used = () => (gc(), process.memoryUsage().heapUsed + process.memoryUsage().external);
    const keep = async () => {
      kept.push(await extractPdf("a.pdf", { mode: "text", maxTextChars: 100 }));
      const document = await openPdf("a.pdf");
      kept.push(await document.search("many", { limit: 1 }));
      document.destroy();
    };
    await keep();
    const before = used();
    for (let count = 0; count < 8; count++) await keep();
    console.log(Math.round((used() - before) / 500_000));`;
  const { stdout } = await runBeside(t, extremePdf(wordy(500_000)), program);
  t.ok(Number.parseInt(stdout, 10) < 4, "far less than a page a result stays", { stdout });
});

t.test("a moment without descriptors breaks nothing for good", async (t) => {
  const program = `
    import { closeSync, openSync, readFileSync } from "node:fs";
    import { extractPdf, openPdf } from "pdf-pincer";
    const document = await openPdf(readFileSync("a.pdf"));
    const calls = [
      () => extractPdf("a.pdf"),
      () => document.extract({ format: "markdown", blocks: true }),
      () => document.search("clerk", { rank: true }),
      () => document.outline(),
      () => document.chunks().next(),
    ];
    const held = [];
    try { for (;;) held.push(openSync("a.pdf")); } catch {}
    const during = await Promise.allSettled(calls.map((call) => call()));
    for (const descriptor of held) closeSync(descriptor);
    await Promise.all(calls.map((call) => call()));
    console.log(during[0].reason.code);`;
  t.match(await runBeside(t, textPdf(2), program), { code: 0, stdout: "overloaded\n" });
});
