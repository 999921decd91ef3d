import { execFileSync } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { createEngine } from "pdf-pincer";
import t from "tap";
import { mark, pdfOf } from "../support/documents.js";

// Up to this size, with its password, a PDF is copied to each worker of a small pool. Beyond it, workers map it.
const copiedBytes = 2 ** 23;
const password = "open sesame";

const engine = await createEngine({ workers: 2 });
t.teardown(() => engine.destroy());

t.test("a locked PDF is read whole at each size around the change", async (t) => {
  const locked = pdfOf(["text", "text"], { passwords: { user: password }, paddingBytes: copiedBytes - 10_000 });
  for (const excess of [-2, -1, 0, 1]) {
    const bytes = Buffer.alloc(copiedBytes - password.length + excess, "\n");
    locked.copy(bytes);
    const { pages } = await engine.extract(bytes, { password, mode: "text" });
    t.match(pages, [{ text: mark(1) }, { text: mark(2) }], `${bytes.length} bytes`);
  }
});

t.test("more open documents than workers keep, and than the host keeps copies of, stay apart", async (t) => {
  const counts = Array.from({ length: 40 }, (_, index) => index + 1);
  const documents = [];
  for (const count of counts) {
    documents.push(await engine.open(pdfOf(Array(count).fill("text"), { paddingBytes: 2 ** 21 })));
  }
  for (const round of ["first", "second"]) {
    const lastPages = documents.map((document) => document.page(document.pageCount).text().slice(0, mark(1).length));
    t.strictSame(lastPages, counts.map(mark), `the ${round} time`);
  }
  for (const document of documents) document.destroy();
});

t.test("borrowed bytes that are taken away give an error, and none of the host's memory", async (t) => {
  const bytes = new Uint8Array(pdfOf(["text"], { paddingBytes: 3 * 2 ** 20 }));
  const extraction = engine.extract(bytes, { borrow: true });
  await new Promise(setImmediate);
  structuredClone(bytes, { transfer: [bytes.buffer] });
  await t.rejects(extraction, { code: "format", detail: "it shrank while it was read" });
});

t.test("a pipe, whose size is unknown, is read to its end", async (t) => {
  const pipe = `${t.testdir()}/pipe.pdf`;
  execFileSync("mkfifo", [pipe]);
  const bytes = pdfOf(["text", "text"], { paddingBytes: 3 * 2 ** 20 });
  const [extraction] = await Promise.all([engine.extract(pipe), writeFile(pipe, bytes)]);
  t.strictSame(extraction, await engine.extract(bytes));
});
