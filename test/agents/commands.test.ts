import t from "tap";
import { cli, runNode } from "../cli/run-program.js";
import { lockedPdf, pdfOf, scanPdf } from "../support/documents.js";
import { manualPdf } from "./fixtures.js";

const cwd = t.testdir({ "mixed.pdf": pdfOf(["text", "scan", "text"]), "locked.pdf": lockedPdf("secret") });
const run = (args, input = "") => runNode([cli, ...args], { cwd, input });

t.test("search", async (t) => {
  t.match(await run(["search", "mixed.pdf", "mark-"]), {
    code: 0,
    stdout: /^1\tMARK-001 .*\n3\tMARK-003 .*\n$/,
    stderr: "No text to search on page 2 (scanned or drawn).\nAdd --ocr to search those pages too.\n",
  });
  t.match(await run(["search", "mixed.pdf", "harbour", "zeppelin"]), { code: 0, stdout: /^$/, stderr: "No hits." });

  const [, cursor] = /--cursor (\S+)/.exec((await run(["search", "mixed.pdf", "mark", "--limit", "1"])).stderr);
  const { stdout } = await run(["search", "mixed.pdf", "mark", "--cursor", cursor, "--json"]);
  t.match(JSON.parse(stdout), { hits: [{ page: 3 }], nextCursor: undefined });
});

t.test("outline", async (t) => {
  t.match(await run(["outline"], manualPdf()), {
    code: 0,
    stdout: /^2\tPreface \(printed as "ii"\)\n3\t.*\n4\t {2}Café .*\n5\t.*\n-\tElsewhere\n$/,
  });
  t.equal(JSON.parse((await run(["outline", "-", "--json"], manualPdf())).stdout).length, 5);
  t.match(await run(["outline"], scanPdf()), { code: 0, stdout: /^$/, stderr: "no bookmarks" });
});

t.test("failures have the usual exit codes", async (t) => {
  t.match(await run(["search", "mixed.pdf"]), { code: 2, stderr: "the words to find" });
  t.match(await run(["outline", "none.pdf"]), { code: 3, stderr: "none.pdf" });
  t.match(await run(["search", "locked.pdf", "mark"]), { code: 4, stderr: "locked.pdf" });
  t.match(await run(["search", "locked.pdf", "mark", "--password", "secret"]), { code: 0, stdout: "MARK-001" });
});
