import { join } from "node:path";
import { extractPdf } from "pdf-pincer";
import t from "tap";
import { lockedPdf, mark, pdfOf, textPdf } from "../support/documents.js";

t.test("an error names the file and the cause, and the next call works", async (t) => {
  const folder = t.testdir({
    "empty.pdf": "",
    "page.pdf": "<html>Sign in</html>",
    "cut.pdf": textPdf(3).subarray(0, 400),
    "locked.pdf": lockedPdf("secret"),
    "folder.pdf": {},
  });
  const causes = {
    "missing.pdf": /no such file/,
    "empty.pdf": /is empty/,
    "page.pdf": /no PDF header/,
    "cut.pdf": /cut short/,
    "locked.pdf": /no password was given/,
    "folder.pdf": /is a folder/,
  };
  for (const [name, cause] of Object.entries(causes)) {
    const line = await extractPdf(join(folder, name)).catch((error) => error.describe());
    t.match(line, name);
    t.match(line, cause);
    t.match((await extractPdf(textPdf())).text, mark(1));
  }
});

t.test("passwords", async (t) => {
  t.match((await extractPdf(lockedPdf("secret"), { password: "secret" })).text, mark(1));
  await t.rejects(extractPdf(lockedPdf("secret"), { password: "wrong" }), {
    code: "password",
    detail: /does not open it/,
  });
  const ownerOnly = pdfOf(["text"], { passwords: { user: "" } });
  t.match((await extractPdf(ownerOnly, { password: "another file's" })).text, mark(1));
});

t.test("a broken page is omitted with its cause, and the rest returned", async (t) => {
  const broken = Buffer.from(textPdf(2).toString("latin1").replace("/Count 2", "/Count 3"), "latin1");
  const result = await extractPdf(broken);
  t.same(result.pagesProcessed, [1, 2]);
  t.same(result.omitted, [{ pages: "3", reason: "page_error" }]);
  t.match(result.notices, [/page 3/]);
  await t.rejects(extractPdf(broken, { pages: [3] }), { code: "format", message: "Failed to load PDF page 3" });
});
