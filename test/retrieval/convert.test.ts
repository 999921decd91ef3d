import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { PNG } from "pngjs";
import t from "tap";
import { withDistinctNames } from "../../lib/cli/convert/plan.js";
import { withoutLoaders } from "../../scripts/programs.js";
import { cli, runNode } from "../cli/run-program.js";
import { body } from "../markdown/pages.js";
import { lockedPdf, mark, pagesPdf, pdfOf, textPdf } from "../support/documents.js";
import { extremePdf, stuck } from "../support/extreme.js";
import { until } from "../support/worker-processes.js";

async function convert(t, files, line) {
  const cwd = t.testdir(files);
  const result = await runNode([cli, "convert", ...line.split(" "), "--output-dir", "out"], { cwd });
  const read = (name, encoding = "utf8") => readFileSync(join(cwd, "out", name), encoding);
  return { ...result, read, list: () => readdirSync(join(cwd, "out"), { recursive: true }).sort() };
}

t.test("a folder's PDFs are written whole, with their pages marked", async (t) => {
  const files = { in: { "long.PDF": textPdf(400), "notes.txt": "no PDF", deep: { "a.pdf": textPdf(1) } } };
  const { code, stderr, read, list } = await convert(t, files, "in in/deep/a.pdf");
  t.strictSame({ code, stderr }, { code: 0, stderr: "Converted 2 of 2 files (401 pages) to out.\n" });
  t.strictSame(list(), ["deep", "deep/a.md", "long.md"]);
  t.ok(read("long.md").length > 200_000);
  t.match(read("long.md"), `<!-- page 400 -->\n\n${mark(400)}`);
});

t.test("a bad file stops no other, and the summary and the exit code say so", async (t) => {
  const files = { "a.pdf": "words", "b.pdf": lockedPdf("key"), "c.pdf": textPdf(1) };
  const { code, stderr, list } = await convert(t, files, "a.pdf b.pdf missing.pdf c.pdf");
  t.equal(code, 1);
  t.strictSame(list(), ["c.md"]);
  for (const line of [/^a\.pdf: .*not a valid PDF/m, /^b\.pdf: .*password/m, /missing\.pdf.*no such file/])
    t.match(stderr, line);
  t.match(stderr, /Converted 1 of 4 files \(1 page\) to out\. 3 files failed\.\n$/);
});

t.test("a page that is not read is marked and counted", async (t) => {
  const { code, stderr, read } = await convert(t, { "a.pdf": pdfOf(["text", "scan"]) }, "a.pdf --no-ocr");
  t.equal(code, 0);
  t.match(read("a.md"), /<!-- page 2, not read -->\n$/);
  t.match(stderr, /^a\.pdf: No text was read.*page 2\.\n.*1 page could not be read/);
});

t.test("two inputs never share an output", async (t) => {
  const files = { x: { "a.pdf": textPdf(1) }, y: { "A.pdf": textPdf(2), "a-2.pdf": textPdf(3) } };
  const { stderr, read, list } = await convert(t, files, "x y");
  t.strictSame(list(), ["A-3.md", "a-2.md", "a.md"]);
  t.strictSame(
    list().map((name) => read(name).match(/<!-- page/g).length),
    [2, 3, 1],
  );
  t.match(stderr, "y/A.pdf: its name is taken, so it becomes A-3.md");

  const name = fc.constantFrom("a", "A", "a-2", "a-2-2", "a-3", "é", "e\u0301", "b.md");
  const property = fc.property(fc.array(name), (names) => {
    const inputs = names.map((one) => ({ path: `out/${one}`, name: one.replace(".md", "") }));
    const outputs = withDistinctNames(inputs, "out", ".md").map((input) =>
      `${input.name}.md`.normalize().toLowerCase(),
    );
    return new Set(outputs).size === names.length && !outputs.some((output) => names.includes(output));
  });
  t.doesNotThrow(() => fc.assert(property, { seed: 20 }));
});

t.test("text", async (t) => {
  const { read } = await convert(t, { "a.pdf": textPdf(2) }, "a.pdf --format TEXT");
  t.match(read("a.txt").split("\f"), [`[Page 1]\n${mark(1)}\n`, `[Page 2]\n${mark(2)}\n`]);
});

t.test("blocks as JSON", async (t) => {
  const { read } = await convert(t, { "a.pdf": textPdf(2) }, "a.pdf --format json");
  const page = (number) => ({ page: number, width: 612, blocks: [{ text: mark(number), boxes: [{ x: Number }] }] });
  t.match(JSON.parse(read("a.json")), { file: "a.pdf", pageCount: 2, pages: [page(1), page(2)] });
});

t.test("chunks as JSON Lines", async (t) => {
  const { read } = await convert(
    t,
    { "a.pdf": pdfOf(["text", "scan"]) },
    "a.pdf --format chunks --max-chars 200 --no-ocr",
  );
  const chunks = read("a.jsonl")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  t.ok(chunks.length > 3 && chunks.every(({ text, file }) => text.length <= 200 && file === "a.pdf"));
  t.match(chunks.at(-1), { pages: [2], unread: "scan", error: /scanned/ });
});

t.test("figures are written and linked", async (t) => {
  const bars = [60, 140, 90, 180, 120].map((height, bar) => `0.2 0.4 0.8 rg ${120 + 60 * bar} 300 40 ${height} re f\n`);
  const pdf = pagesPdf({ content: body(720) + bars.join("") });
  const { read } = await convert(t, { "a (1).pdf": pdf }, ". --figures");
  t.match(read("a (1).md"), "![Figure 1 on page 1](a%20\\(1\\).figures/page-1-1.png)");
  const { width, height } = PNG.sync.read(read("a (1).figures/page-1-1.png", null));
  t.ok(Math.abs(width / height - 280 / 180) < 0.2, "it is the chart, and not the page");
});

t.test("a flag that would change nothing is refused", async (t) => {
  const cwd = t.testdir({ "a.pdf": textPdf(1) });
  for (const line of [
    "convert a.pdf --output-dir out --max-chars 100",
    "convert a.pdf --output-dir out --figures --format text",
    "convert a.pdf --output-dir out --no-ocr --ocr-languages deu",
    "render a.pdf --page 1 --format markdown",
    "render a.pdf --page 1 --ocr",
    "a.pdf --mode images --format markdown",
  ]) {
    t.match(await runNode([cli, ...line.split(" ")], { cwd }), { code: 2, stderr: /^--[\w-]+ has no effect/ }, line);
  }
});

t.test("Ctrl-C leaves finished files, and no partial one", async (t) => {
  const cwd = t.testdir({ "quick.pdf": textPdf(1), "slow.pdf": extremePdf("text", stuck), out: {} });
  const child = spawn(...withoutLoaders(process.execPath, [cli, "convert", ".", "--output-dir", "out"]), { cwd });
  const list = () => readdirSync(join(cwd, "out"), { recursive: true });
  await until(() => list().includes("quick.md") && list().some((name) => name.startsWith(".") && name.includes("/")));
  child.kill("SIGINT");
  t.strictSame(await once(child, "exit"), [130, null]);
  t.strictSame(list(), ["quick.md"]);
});

t.test("~ is the home folder, though no shell has expanded it", async (t) => {
  const home = t.testdir({ in: { "a.pdf": lockedPdf("key") }, password: "key", elsewhere: {} });
  const line = "convert ~/in --password-file ~/password --output-dir=~/out";
  await runNode([cli, ...line.split(" ")], { cwd: join(home, "elsewhere"), env: { HOME: home } });
  t.strictSame(readdirSync(join(home, "out")), ["a.md"]);
});

t.test("an output that cannot be replaced is named", async (t) => {
  const { code, stderr } = await convert(t, { "a.pdf": textPdf(1), out: { "a.md": { kept: "" } } }, "a.pdf");
  t.match({ code, stderr }, { code: 1, stderr: /^a\.pdf: Cannot write out\/a\.md: EISDIR/ });
});

t.test("a language that is not at hand is one error, before any file is read", async (t) => {
  const { code, stderr } = await convert(t, { "a.pdf": textPdf(1), "b.pdf": textPdf(1) }, ". --ocr-languages xx");
  t.match({ code, stderr }, { code: 3, stderr: /^There is no OCR model for the language "xx".*--ocr-data-dir\)\n$/ });
});
