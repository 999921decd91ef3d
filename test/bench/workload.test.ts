import { mkdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import fc from "fast-check";
import t from "tap";
import { parseOptions } from "../../bench/options.js";
import { survey } from "../../bench/work/survey.js";
import { chooseCandidates, chooseWorkload, spread, toPattern } from "../../bench/work/workload.js";
import { lockedPdf, pagesPdf, scanPdf, textPdf } from "../support/documents.js";

const file = (path, pageCount, kind = "text") => ({ path, pageCount, kind });
const brief = (jobs) => jobs.map(({ path, pages }) => `${path}:${pages}`).join(" ");

t.test("the work is the first pages of the long text files, and of every scan", async (t) => {
  const scans = [file("s", 2, "scan"), file("t", 900, "scan")];
  const work = chooseWorkload([file("a", 1), file("b", 9), file("c", 10), file("d", 464), ...scans]);
  t.equal(brief(work.text), "c:10 d:20");
  t.equal(brief(work.png), "c:4 d:4");
  t.equal(brief(work.scans), "s:2 t:4");
  t.equal(brief(work.onePage), "a:1");
  t.equal(brief(work.longest), "d:464");
  t.equal(brief(chooseWorkload([file("a", 1), file("b", 9)]).text), "a:1 b:9", "short files, if there are no others");
});

t.test("long documents are read whole or up to a cap, and scans give no Markdown", async (t) => {
  const longFiles = [file("l", 300), file("m", 12, "scan")];
  t.equal(brief(chooseWorkload([], longFiles).long.text), "l:300 m:12");
  const { long, mixed } = chooseWorkload([file("a", 1)], longFiles, 40);
  t.strictSame(Object.values(long).map(brief), ["l:40 m:12", "l:40", "l:4 m:4", "l:20 m:12", "l:300 m:12"]);
  t.equal(brief(mixed), "a:1 l:20 m:12");
});

t.test("text/ and scan/ decide only if both have PDFs", async (t) => {
  const names = ["text/a.pdf", "forms/b.PDF", "text/notes.txt"];
  t.strictSame(chooseCandidates(names, []), [{ name: "forms/b.PDF" }, { name: "text/a.pdf" }]);
  t.strictSame(chooseCandidates([...names, "scan/c.pdf", "scan/d (1).pdf"], [toPattern("D (*)")]), [
    { name: "text/a.pdf", kind: "text" },
    { name: "scan/c.pdf", kind: "scan" },
  ]);
});

t.test("a cap on files keeps exactly that many", async (t) => {
  t.strictSame(spread([0, 1, 2, 3, 4, 5], 3), [0, 2, 4]);
  const keepsCount = fc.property(
    fc.array(fc.nat(), { size: "medium" }),
    fc.integer({ min: 1, max: 120 }),
    (items, most) => {
      return spread(items, most).length === Math.min(most, items.length);
    },
  );
  fc.assert(keepsCount, { seed: 1 });
});

t.test("files are classed by content, and those that cannot be read are named", async (t) => {
  const folder = t.testdir();
  const files = {
    "letter.pdf": textPdf(2),
    "paper.pdf": scanPdf(1),
    "locked.pdf": lockedPdf("secret"),
    "broken.pdf": "<html>",
    "poster.pdf": pagesPdf({ size: [14400, 14400] }),
  };
  for (const [name, bytes] of Object.entries(files)) writeFileSync(join(folder, name), bytes);
  mkdirSync(join(folder, "folder.pdf"));
  const result = await survey(folder, [], 100);
  t.strictSame(result.files, [file(join(folder, "letter.pdf"), 2), file(join(folder, "paper.pdf"), 1, "scan")]);
  t.match(Object.fromEntries(result.skipped.map(({ path, cause }) => [basename(path), cause])), {
    "locked.pdf": /password/,
    "broken.pdf": /header/,
    "poster.pdf": /pixels/,
    "folder.pdf": /not a regular file/,
  });
});

t.test("options are read as typed, from the user's folder", async (t) => {
  const cwd = t.testdir({ pdfs: {} });
  const options = parseOptions(["pdfs", "--only", "PNG, text", "--engines=bare", "--out", "here"], cwd);
  t.hasStrict(options, { folder: join(cwd, "pdfs"), only: ["text", "png"], engines: ["bare"], out: join(cwd, "here") });
  t.throws(() => parseOptions(["--only", "txt"], cwd), /takes some of .* text, .*got "txt"/);
  t.throws(() => parseOptions(["--only", "long-text"], cwd), /needs --long/);
  t.notOk(parseOptions([], cwd).only.includes("long-text"));
  t.ok(parseOptions(["--long", "pdfs"], cwd).only.includes("long-text"));
  t.throws(() => parseOptions(["absent"], cwd), /absent is not a folder/);
  t.throws(() => parseOptions(["--rounds", "0"], cwd), /positive integer/);
});
