import { PdfError } from "pdf-pincer";
import t from "tap";
import { lockedPdf, mark, textPdf } from "../support/documents.js";
import { extremePdf, hungry, stuck } from "../support/extreme.js";
import { collect, engineFor, stillWorks, stuckPdf, waysToRead } from "./engines.js";

const limits = [
  { code: "timeout", maker: stuck, options: { timeoutMs: 700 }, message: "PDF page 1 took longer than 700 ms" },
  { code: "memory", maker: hungry, options: { maxMemoryMb: 64 }, message: "PDF page 1 needs more than 64 MB" },
];

for (const { code, maker, options, message } of limits) {
  t.test(code, async (t) => {
    const engine = await engineFor(t, options);
    const pdf = extremePdf(maker);
    for (const [way, read] of Object.entries(waysToRead)) {
      const { restarts } = engine.stats();
      const error = await read(engine, pdf).catch((error) => error);
      t.type(error, PdfError);
      t.match(error, { code, message }, way);
      t.equal(engine.stats().restarts, restarts + 1, "it costs one worker");
      await stillWorks(t, engine);
    }

    const mixed = extremePdf("text", maker, "text");
    const result = await engine.extract(mixed);
    t.strictSame(result.omitted, [{ pages: "2", reason: "page_error" }], "among others, the page is reported");
    t.match(result.pages, [{ text: mark(1) }, { text: mark(3) }], "and the rest is returned");
    t.match(await collect(engine.stream(mixed)), [{ text: mark(1) }, { page: 2, error: { code } }, { text: mark(3) }]);
  });
}

t.test("the call's deadline ends many slow pages at once", async (t) => {
  const engine = await engineFor(t);
  const pdf = extremePdf(...Array(20).fill(stuck));
  const expected = { code: "timeout", message: "deadline of 300 ms (deadlineMs)" };
  await t.rejects(engine.extract(pdf, { deadlineMs: 300 }), expected);
  await t.rejects(collect(engine.stream(pdf, { deadlineMs: 300 })), expected);
  await stillWorks(t, engine);
});

t.test("the deadline also counts time in the queue", async (t) => {
  const engine = await engineFor(t, { workers: 1 });
  const first = engine.extract(stuckPdf).catch((error) => error.code);
  await t.rejects(engine.extract(stuckPdf, { deadlineMs: 100 }), { code: "timeout" });
  await engine.destroy();
  t.equal(await first, "destroyed");
});

t.test("a file that does not parse costs no worker", async (t) => {
  const engine = await engineFor(t);
  // PDFium searches the whole of the last one for objects, which outlasts an abort's grace.
  const damaged = [Buffer.alloc(0), textPdf(3).subarray(0, 300), Buffer.from(`%PDF-1.7\n${"1 0 obj 1 ".repeat(2e5)}`)];
  for (let round = 0; round < 3; round++) {
    for (const pdf of damaged) await t.rejects(engine.extract(pdf), { code: "format" });
    await t.rejects(engine.extract(lockedPdf("right"), { password: "wrong" }), { code: "password" });
  }
  await stillWorks(t, engine);
  t.has(engine.stats(), { restarts: 0, failed: 12, completed: 1 });
});
