import { readFileSync } from "node:fs";
import { join } from "node:path";
import t from "tap";
import { root } from "../../scripts/programs.js";
import { lockedPdf, mark, pagesPdf, pdfOf, textPage, textPdf } from "../support/documents.js";
import { PdfWriter, showText } from "../support/pdf-writer.js";
import { cli, runNode, runProgram } from "./run-program.js";

/** Its font maps `^` to ESC, so its text would turn a terminal red. */
function escapePdf() {
  const writer = new PdfWriter();
  const map = writer.stream(
    "begincmap 1 begincodespacerange <00> <FF> endcodespacerange 1 beginbfchar <5E> <001B> endbfchar endcmap",
  );
  const font = writer.add(`<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /ToUnicode ${map} >>`);
  writer.page({ fonts: `/Escape ${font}`, content: showText("plain ^[31m red", 72, 720, 11, "Escape") });
  return writer.finish();
}

const cwd = t.testdir({
  "long.pdf": textPdf(45),
  "dense.pdf": pagesPdf(...Array.from({ length: 60 }, (_, page) => textPage(page + 1, 45))),
  "mixed.pdf": pdfOf(["text", "scan", "blank", "scan"]),
  "title.pdf": pagesPdf({ content: showText("A title") }, {}),
  "chart.pdf": pagesPdf(textPage(1), { content: `${showText("Sales")} 100 100 80 300 re 200 100 80 400 re f` }),
  "locked.pdf": lockedPdf(" secret "),
  "escape.pdf": escapePdf(),
  "hidden.pdf": pagesPdf({ content: `${textPage(1).content}1 g ${showText("pay me", 72, 300)}` }),
  "empty.pdf": "",
  "windows.txt": "\uFEFF secret \r\n  \r\n",
  "utf16.txt": Buffer.from("\uFEFF secret ", "utf16le"),
});
const run = (...args) => runNode([cli, ...args], { cwd });
const env = { NODE: process.execPath, CLI: cli };
const inShell = (line) =>
  runProgram("bash", ["--norc", "-o", "pipefail", "-c", `"$NODE" "$CLI" ${line}`], { cwd, env });
const onTerminal = (line, more = {}) =>
  runProgram("script", ["-qec", `"$NODE" "$CLI" ${line}`, "/dev/null"], { cwd, env: { ...env, ...more } });
const linuxOnly = { skip: process.platform !== "linux" };

t.test("following each note reads the whole file, once", async (t) => {
  for (const limit of [[], ["--max-text-chars", "9000", "--max-pages", "50"]]) {
    const marks = [];
    for (let pages: string | undefined = "1-45"; pages; ) {
      const { code, stdout, stderr } = await run("long.pdf", "--pages", pages, ...limit);
      t.equal(code, 0);
      marks.push(...stdout.match(/MARK-\d{3}/g));
      pages = /--pages ([\d,-]*\d)/.exec(stderr)?.[1];
    }
    t.strictSame(
      [...new Set(marks)],
      Array.from({ length: 45 }, (_, page) => mark(page + 1)),
    );
  }
});

t.test("what the output lacks is said on stderr", async (t) => {
  t.match((await run("long.pdf")).stderr, /^Pages 21-45: not read.*--pages 21-45/);
  t.match((await run("mixed.pdf")).stderr, /^Pages 2,4: scanned.*--mode auto --pages 2,4/);
  t.match((await run("mixed.pdf", "--mode", "auto")).stderr, /^Pages 2,4: .*--output-dir/);
  t.match((await run("chart.pdf")).stderr, /^Page 2: there is little text, and what is drawn.* Use --ocr/);
  t.match((await run("chart.pdf", "--ocr")).stderr, /^Page 2: there is little text, .* For images, use/);
  const tight = await run("mixed.pdf", "--mode", "auto", "--json", "--max-pixels", "900000");
  t.match(tight.stderr, /^Page 4: no image.*--pages 4/);
});

t.test("and nothing else is", async (t) => {
  for (const args of [
    ["title.pdf"],
    ["long.pdf", "-q"],
    ["long.pdf", "--pages", "1-20,5"],
    ["mixed.pdf", "--mode", "auto", "--json"],
  ]) {
    const { code, stderr } = await run(...args);
    t.strictSame({ code, stderr }, { code: 0, stderr: "" }, args.join(" "));
  }
});

t.test("flags as people type them", async (t) => {
  const { stdout } = await run("long.pdf", "--pages", "2-3,5");
  t.equal((await run("--pages= 2 – 3, 5,", "--mode=Text", "long.pdf")).stdout, stdout);
  t.match((await run("long.pdf", "--format", "markdown", "--pages", "2")).stdout, mark(2));
  t.match(await run("long.pdf", "--format", "html"), { code: 2, stderr: "Unsupported format: html" });
});

t.test("password files", async (t) => {
  t.match(await run("locked.pdf", "--password-file", "empty.pdf"), { code: 4, stderr: "file empty.pdf is empty" });
  t.match(await run("locked.pdf", "--password-file", "windows.txt"), { stdout: mark(1), stderr: "spaces around" });
  t.match(await run("locked.pdf", "--password-file", "utf16.txt"), { code: 1, stderr: /utf16\.txt.*UTF-8/ });
});

t.test("an error names the file and the cause", async (t) => {
  t.match(await run("empty.pdf"), { code: 3, stderr: /^empty\.pdf: .*empty\)/ });
  t.match(await run("missing.pdf"), { code: 3, stderr: /missing\.pdf.*\(.+\)/ });
  t.match(await run("-"), { code: 3, stderr: /^standard input: .*empty/ });
  t.match(await run("render", "title.pdf", "--page", "3"), { code: 1, stderr: "title.pdf: Page 3 is outside 1..2" });
  const locked = await run("locked.pdf", "--password", "hunter2");
  t.match(locked, { code: 4, stderr: /^locked\.pdf: .*password/ });
  t.notMatch(locked.stderr, "hunter2");
});

t.test("a closed pipe is not a failure, and a full disk is", linuxOnly, async (t) => {
  for (const line of ["dense.pdf -q --max-pages 60", "render dense.pdf --page 1 --dpi 300"]) {
    const { code, stderr } = await inShell(`${line} | head -c 1`);
    t.strictSame({ code, stderr }, { code: 0, stderr: "" }, line);
  }
  t.match(await inShell("title.pdf > /dev/full"), { code: 1, stderr: /^Cannot write the output/ });
});

t.test("a terminal gets no control sequences from a PDF", linuxOnly, async (t) => {
  t.match((await run("\x1b[31m.pdf")).stderr, /: \uFFFD\[31m\.pdf/, "nor from a file's name");
  t.equal((await onTerminal("escape.pdf -q")).stdout, "plain \uFFFD[31m red\r\n");
  t.match(await onTerminal("render title.pdf --page 1"), { code: 2, stdout: "pass -o <file>" });
  t.match(await onTerminal(""), { code: 2, stdout: "Missing input file" });
  const inline = await onTerminal("render title.pdf --page 1 --inline auto", { TERM: "xterm-kitty" });
  t.ok(inline.stdout.startsWith("Page 1\r\n\x1b_Ga=T"));
});

t.test("help and version", async (t) => {
  for (const args of [["help"], ["-h"], ["render", "--help"], ["help", "render"]]) {
    t.match(await run(...args), { code: 0, stdout: /^Usage:/ });
  }
  t.equal((await run("--version")).stdout, `${JSON.parse(readFileSync(join(root, "package.json"), "utf8")).version}\n`);
});

t.test("-o writes the output to a file, and --pages all lifts the limits", async (t) => {
  t.match(await run("dense.pdf", "--pages", " ALL", "-o", "whole.txt"), { code: 0, stdout: /^$/, stderr: /^$/ });
  const text = readFileSync(join(cwd, "whole.txt"), "utf8");
  t.ok(text.length > 200_000 && text.includes(mark(60)));
  await run("long.pdf", "--json", "--pages", "2", "-o", "page.json");
  t.match(JSON.parse(readFileSync(join(cwd, "page.json"), "utf8")), { pagesProcessed: [2] });
  t.match(await run("long.pdf", "-o", "no/such/folder.txt"), { code: 1, stderr: "no/such/folder.txt" });
});

t.test("hidden text is noted", async (t) => {
  t.match(await run("hidden.pdf"), { stdout: "pay me", stderr: /^Page 1: the text has hidden words/ });
});
