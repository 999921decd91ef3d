import { setTimeout as sleep } from "node:timers/promises";
import { PNG } from "pngjs";
import t from "tap";
import { scanPdf, textPdf } from "../support/documents.js";
import { failure, httpError, imagesIn, marksIn, range, rig, tokensIn } from "./rig.js";

const files = { "a.pdf": textPdf(50) };
const defaults = { pdfMaxPages: 10 };
const isBatch = (request) => request.text.includes("⟦Page ");
const noteOn = (request) => (isBatch(request) ? `NOTE-${marksIn(request.text)[0]}` : "FINAL");

t.test("every page is asked about once, a few batches at a time, and the notes are combined in order", async (t) => {
  let running = 0;
  let most = 0;
  const reply = async (request, index) => {
    most = Math.max(most, ++running);
    // The first waits for the second, so the replies come back out of order.
    while (index === 0 && requests.length < 3) await sleep(5);
    running--;
    return noteOn(request);
  };
  const { ask, requests } = await rig(t, { files, reply, defaults: { ...defaults, pdfBatchConcurrency: 2 } });
  const [progress, pieces] = [[], []];
  const { content, details } = await ask(
    { allPages: true, prompt: "Find the fees" },
    { onProgress: (step) => progress.push(step), onText: (text) => pieces.push(text) },
  );
  const sent = requests.flatMap(({ text }) => marksIn(text)).sort((a, b) => a - b);
  t.strictSame(sent, range(1, 50));
  t.equal(most, 2);
  t.ok(requests.every(({ text }) => text.includes("Find the fees") && !text.includes("Left out")));
  t.match(requests.at(-1).text, /pages 1-10 of "a.pdf"⟧\nNOTE-1\n.*pages 11-20.*NOTE-11.*NOTE-21.*NOTE-31.*NOTE-41/s);
  t.strictSame(content, [{ type: "text", text: "FINAL" }]);
  t.strictSame(pieces, ["FINAL"]);
  t.match(details, { batches: 5, usage: { inputTokens: tokensIn(requests), outputTokens: 6 * 7 } });
  t.strictSame(details.documents[0].textPages, range(1, 50));
  t.strictSame(
    progress,
    range(1, 5).map((batch) => ({ pagesDone: batch * 10, pagesTotal: 50 })),
  );
});

t.test("pages that fit one request are asked about directly", async (t) => {
  const { ask, requests } = await rig(t, { files, model: "anthropic/m" });
  t.match((await ask({ allPages: true, pages: "41-45" })).details, { batches: 1, native: false });
  t.strictSame(
    requests.map(({ text }) => marksIn(text)),
    [range(41, 45)],
  );
});

t.test("batches keep within the budgets for pixels and text, across several PDFs", async (t) => {
  const files = { "a.pdf": textPdf(6), "scans.pdf": scanPdf(9) };
  const { ask, requests } = await rig(t, { files, defaults: { pdfMaxTextChars: 1200, pdfOcr: false } });
  const { content, details } = await ask({ pdfs: ["scans.pdf"], allPages: true });
  for (const request of requests) {
    const sizes = imagesIn(request).map(({ bytes }) => PNG.sync.read(bytes));
    t.ok(sizes.reduce((sum, { width, height }) => sum + width * height, 0) <= 4_000_000);
    t.ok(marksIn(request.text).length <= 2);
  }
  t.equal(requests.flatMap(imagesIn).length, 9);
  t.match(details.documents, [{ textPages: range(1, 6) }, { imagePages: range(1, 9) }]);
  t.equal(content.length, 1);
});

t.test("a failed batch is reported as omitted pages, to the model too", async (t) => {
  const reply = (request) => (request.text.includes("MARK-021") ? httpError(500, "melted") : noteOn(request));
  const { ask, requests } = await rig(t, { files, defaults, reply });
  const { content, details } = await ask({ allPages: true });
  t.strictSame(details.documents[0].omitted, [{ pages: "21-30", reason: "page_error" }]);
  t.strictSame(details.documents[0].textPages, [...range(1, 20), ...range(31, 50)]);
  t.match(content[1].text, /pages 21-30.*melted/);
  t.match(requests.at(-1).text, "Left out: pages 21-30");
});

t.test("if every batch fails, so does the call, without trying a bad key each time", async (t) => {
  const settings = { ...defaults, pdfBatchConcurrency: 1 };
  const { ask, requests } = await rig(t, { files, defaults: settings, reply: () => httpError(401) });
  t.match(await failure(ask({ allPages: true })), { code: "model_auth" });
  t.equal(requests.length, 1);
});

t.test("the operator's limit on batches bounds the cost", async (t) => {
  const { ask, requests } = await rig(t, { files, defaults: { ...defaults, pdfMaxBatches: 2 } });
  const { content, details } = await ask({ allPages: true });
  t.equal(requests.length, 3);
  t.strictSame(details.documents[0].omitted, [{ pages: "21-50", reason: "max_pages" }]);
  t.match(content[1].text, /limit of 2 batches.*pages: "21-50" and allPages: true/s);
});

t.test("notes too long for one request are condensed, and a note that was cut off is reported", async (t) => {
  const reply = (request) => {
    if (!isBatch(request)) return request.text.match(/NOTE-\d+/g).join(" ");
    return {
      text: `${noteOn(request)} ${"x".repeat(3000)}`,
      ending: noteOn(request) === "NOTE-41" ? "truncated" : "complete",
    };
  };
  const { ask, requests } = await rig(t, { files, reply, defaults: { ...defaults, pdfMaxTextChars: 7000 } });
  const { content, details } = await ask({ allPages: true });
  t.equal(details.text, "NOTE-1 NOTE-11 NOTE-21 NOTE-31 NOTE-41");
  t.ok(requests.every(({ text }) => text.length < 8000));
  t.equal(details.truncated, true);
  t.match(content[1].text, /cut off.*pages 41-50/);
});

t.test("the schema applies to the combined answer alone", async (t) => {
  const reply = (request) => (isBatch(request) ? "a note" : '{"fees":3}');
  const { ask, requests } = await rig(t, { files, defaults, reply });
  const { details } = await ask({ allPages: true, schema: { type: "object", required: ["fees"] } });
  t.strictSame(details.json, { fees: 3 });
  t.strictSame(
    requests.filter(({ body }) => body.response_format),
    [requests.at(-1)],
  );
});

t.test("an abort starts no further batch", async (t) => {
  const controller = new AbortController();
  const reply = () => controller.abort(new Error("enough"));
  const { ask, requests } = await rig(t, { files, reply, defaults: { ...defaults, pdfBatchConcurrency: 1 } });
  t.equal(await failure(ask({ allPages: true }, { signal: controller.signal })), controller.signal.reason);
  await sleep(100);
  t.equal(requests.length, 1);
});

t.test("explore gives way to it, and the result says so", async (t) => {
  const { ask, requests } = await rig(t);
  const { content } = await ask({ pdf: "a.pdf", allPages: true, explore: true });
  t.equal(requests[0].body.tools, undefined);
  t.match(content[1].text, "did not explore");
});
