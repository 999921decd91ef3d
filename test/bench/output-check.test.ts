import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { openPdf } from "pdf-pincer";
import t from "tap";
import { sharedWords } from "../../bench/likeness.js";
import { findFault } from "../../bench/output-check.js";
import { pagesPdf, prose, textPage } from "../support/documents.js";
import { showLines } from "../support/pdf-writer.js";

t.test("texts agree whatever their layout", async (t) => {
  t.equal(sharedWords("The ﬁrst fee\r\nis due", "# the first **fee** is due"), 1);
  t.equal(sharedWords("港の台帳", "港 の 台 帳"), 1);
  t.equal(sharedWords("a a a b", "a c c c"), 0.25);
  t.equal(sharedWords("", ""), 1);
});

t.test("an engine that does less than the work is caught", async (t) => {
  const folder = t.testdir();
  const job = { path: join(folder, "job.pdf"), pages: 2 };
  writeFileSync(job.path, pagesPdf(textPage(1, 30), { content: showLines(prose(30), 72, 440) }, {}));
  const document = await openPdf(job.path);
  t.teardown(() => document.destroy());
  let index = 0;
  const check = (kind, outputs) => {
    index++;
    for (const [part, output] of outputs.entries()) {
      writeFileSync(join(folder, `${index}-${part}.${kind === "images" ? "png" : "txt"}`), output, "utf16le");
    }
    return findFault(folder, index, job, [kind]);
  };
  const text = (page) => document.page(page).text();
  const png = (page, dpi = 96) => document.page(page).pngSync({ dpi });

  t.equal(await check("text", [text(1), "\n", text(2)]), undefined);
  t.match(await check("text", [text(1)]), /of its text matches/);
  t.equal(await check("images", [png(1), png(2)]), undefined);
  t.equal(await check("images", [png(1)]), "it gave 1 images for 2 pages");
  t.equal(await check("images", [png(1), png(2, 72)]), "page 2 is 612x792 pixels, not 816x1056");
  t.match(await check("images", [png(3), png(2)]), /of its first image matches/, "a blank image");
  t.match(await check("images", [png(2), png(1)]), /of its first image matches/, "the wrong page");
  t.match(await check("images", [png(1).subarray(0, 100), png(2)]), /cannot be checked/);
  t.equal(await check("answer", [""]), "it gave nothing");
});
