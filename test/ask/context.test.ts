import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { previewPdfRequest } from "pdf-pincer/tool";
import t from "tap";
import { pagesPdf, prose, scanPdf, textPage, textPdf } from "../support/documents.js";
import { showLines } from "../support/pdf-writer.js";
import { failure, httpError, imagesIn, marksIn, range, rig } from "../tool/rig.js";

const files = { "a.pdf": pagesPdf(...range(1, 20).map((page) => textPage(page, 30))) };
const windowOf = (contextWindow, more = {}) => ({ openai: { models: [{ id: "m", contextWindow, ...more }] } });
const isBatch = ({ text }) => text.includes("⟦Page ");

/** What the report says was sent is what the request that was answered held, and the rest can be read on. */
function assertFitted(t, { details }, request) {
  const [{ textPages, omitted, nextPages }] = details.documents;
  const rest = `${textPages.length + 1}-20`;
  t.strictSame(marksIn(request.text), textPages);
  t.strictSame([omitted, nextPages, details.attempts], [[{ pages: rest, reason: "context_window" }], rest, []]);
}

t.test("contextWindow sizes the request, its output limit and its preview", async (t) => {
  const providers = windowOf(8000, { maxTokens: 8000 });
  const { ask, requests, dir } = await rig(t, { files, providers });
  const result = await ask();
  assertFitted(t, result, requests[0]);
  const { inputTokens, body, text } = requests[0];
  t.ok(inputTokens > 4000 && body.max_completion_tokens > 1000 && inputTokens + body.max_completion_tokens <= 8000);
  for (const said of [text, result.content[1].text]) t.match(said, "no room in the model's context window");
  const options = { config: { models: { providers } }, env: {}, workspaceDir: dir };
  t.strictSame(
    (await previewPdfRequest({ pdf: "a.pdf", model: "openai/m" }, options)).documents,
    result.details.documents,
  );
});

t.test("a server's list of models sizes the request", async (t) => {
  for (const entry of [
    { id: "text", max_model_len: 4096 },
    { id: "x.gguf", owned_by: "llamacpp", meta: { n_ctx: 4096 } },
  ]) {
    await t.test(entry.id, async (t) => {
      const { ask, requests } = await rig(t, { files, model: "local/text", listed: [entry] });
      assertFitted(t, await ask(), requests[0]);
      t.ok(requests[0].inputTokens < 3072);
    });
  }
});

const refusals = {
  openai: (n) => `This model's maximum context length is 5000 tokens. However, your messages resulted in ${n} tokens.`,
  anthropic: (n) => `prompt is too long: ${n} tokens > 5000 maximum`,
  google: (n) => `The input token count (${n}) exceeds the maximum number of tokens allowed (5000).`,
  local: (n) => `request (${n} tokens) exceeds the available context size (5000 tokens), try increasing it`,
};

for (const [provider, refusal] of Object.entries(refusals)) {
  t.test(`${provider}: the figures in a refusal size the next request`, async (t) => {
    const reply = ({ text }) =>
      text.length > 5000 ? httpError(400, refusal(text.length)) : { inputTokens: text.length };
    const { ask, requests } = await rig(t, { files, model: `${provider}/m`, reply });
    assertFitted(t, await ask({ extract: true }), requests[1]);
    t.equal(requests.length, 2);
  });
}

t.test("however a server counts, refuses or cuts, the answer comes from a request that it had room for", async (t) => {
  const styles = {
    figures: (tokens, context) => httpError(400, `prompt is too long: ${tokens} tokens > ${context} maximum`),
    words: () => httpError(400, "the input length exceeds the context length"),
    dropping: () => ({ inputTokens: 80 }),
    cutting: (_, context) => ({ inputTokens: context }),
  };
  let server;
  const tokensOf = ({ text }) => Math.ceil(text.length / server.charsPerToken);
  const reply = (request) =>
    tokensOf(request) > server.context
      ? styles[server.style](tokensOf(request), server.context)
      : { inputTokens: tokensOf(request) };
  const { ask, requests } = await rig(t, { files, model: "local/text", reply });
  const servers = fc.record({
    style: fc.constantFrom(...Object.keys(styles)),
    context: fc.constantFrom(4096, 8192, 16_384),
    charsPerToken: fc.constantFrom(1, 2, 3, 4.5),
  });
  const property = fc.asyncProperty(servers, async (drawn) => {
    server = drawn;
    const [{ textPages }] = (await ask()).details.documents;
    const last = requests.at(-1);
    const usesTheRoom = textPages.length === 20 || tokensOf(last) > server.context / 4;
    return tokensOf(last) <= server.context && usesTheRoom && `${marksIn(last.text)}` === `${textPages}`;
  });
  await t.resolves(fc.assert(property, { seed: 1, numRuns: 40 }));
});

t.test("no usage, or usage that is mostly cached, is not an overflow", async (t) => {
  const bodies = {
    openai: { choices: [{ message: { content: "ok" }, finish_reason: "stop" }] },
    anthropic: { content: [{ type: "text", text: "ok" }], usage: { input_tokens: 9, cache_read_input_tokens: 13_000 } },
  };
  const { ask, requests } = await rig(t, { files, reply: ({ vendor }) => ({ status: 200, body: bodies[vendor] }) });
  for (const vendor of Object.keys(bodies)) {
    t.strictSame((await ask({ model: `${vendor}/m`, extract: true })).details.documents[0].omitted, []);
  }
  t.equal(requests.length, 2);
});

t.test("if not even one page fits, the model fails and the next is asked", async (t) => {
  const { ask, requests } = await rig(t, { files, model: ["openai/m", "local/text"], providers: windowOf(500) });
  t.match((await ask()).details, { model: "local/text", attempts: [{ error: "not even one page fits" }] });
  t.equal(requests.length, 1);
  await t.test("by a server that never shows the pages", async (t) => {
    const { ask } = await rig(t, { files, reply: () => ({ inputTokens: 20 }) });
    t.match(await failure(ask()), { code: "context_exceeded" });
  });
  await t.test("by refusals", async (t) => {
    const { ask } = await rig(t, { files, reply: () => httpError(400, "context_length_exceeded") });
    t.match(await failure(ask()), {
      code: "context_exceeded",
      message: /openai\/m.*context window.*context_length_exceeded.*a\.pdf/,
    });
  });
});

t.test("the least relevant pages go first, and every PDF has its turn", async (t) => {
  const pages = range(1, 30).map((page) => textPage(page, 30));
  pages[26].content += showLines(["The lighthouse keeper is paid in paraffin."], 72, 60);
  const both = { "a.pdf": pagesPdf(...pages), "b.pdf": files["a.pdf"] };
  const { ask } = await rig(t, { files: both, providers: windowOf(6000) });
  const { details } = await ask({ pdfs: ["b.pdf"], prompt: "How is the lighthouse keeper paid?" });
  const [a, b] = details.documents.map(({ textPages }) => textPages);
  t.ok(a.includes(27) && a.length < 5 && b.length > 0, `${a} and ${b}`);
});

t.test("images count, and a whole PDF that cannot fit is sent as pages", async (t) => {
  const providers = { anthropic: { models: [{ id: "m", contextWindow: 4000 }] } };
  const options = { files: { "a.pdf": scanPdf(4) }, model: "anthropic/m", providers, defaults: { pdfOcr: false } };
  const { ask, requests } = await rig(t, options);
  const { details, content } = await ask();
  t.match(details, {
    native: false,
    documents: [{ imagePages: [1, 2], omitted: [{ pages: "3-4", reason: "context_window" }] }],
  });
  t.equal(imagesIn(requests[0]).length, 2);
  t.match(content[1].text, "would not fit in its context window");
});

t.test("allPages makes batches that fit, condenses notes that do not, and reports a page that never can", async (t) => {
  const pages = range(1, 12).map((page) => textPage(page, 30));
  pages[4].content += `BT /F1 2 Tf 2 TL 400 700 Td ${prose(200)
    .map((line) => `(${line}) '`)
    .join(" ")} ET`;
  const reply = (request) => {
    const names = isBatch(request) ? marksIn(request.text).map((page) => `N${page}`) : request.text.match(/\bN\d+/g);
    return `${names.join(" ")} ${isBatch(request) ? "word ".repeat(500) : ""}`;
  };
  const { ask, requests } = await rig(t, { files: { "a.pdf": pagesPdf(...pages) }, providers: windowOf(3000), reply });
  const progress = [];
  const { details } = await ask({ allPages: true }, { onProgress: (step) => progress.push(step) });
  const fitting = range(1, 12).filter((page) => page !== 5);
  t.ok(requests.every(({ inputTokens }) => inputTokens < 2250));
  t.equal(details.text, fitting.map((page) => `N${page}`).join(" "));
  t.match(details.documents[0], { textPages: fitting, omitted: [{ pages: "5", reason: "context_window" }] });
  t.strictSame(progress.at(-1), { pagesDone: 12, pagesTotal: 12 });
});

t.test("smaller batches keep within pdfMaxBatches, and notes that never shrink end the call", async (t) => {
  const { ask, requests } = await rig(t, { files, providers: windowOf(3000), defaults: { pdfMaxBatches: 3 } });
  const [{ textPages, nextPages }] = (await ask({ allPages: true })).details.documents;
  t.strictSame([requests.length, nextPages], [4, `${textPages.length + 1}-20`]);
  await t.test("long notes", async (t) => {
    const { ask } = await rig(t, { files, providers: windowOf(3000), reply: () => "word ".repeat(1400) });
    t.match(await failure(ask({ allPages: true })), { code: "context_exceeded", message: "the notes" });
  });
});

t.test("a server that is short of room is asked one request at a time", async (t) => {
  let running = 0;
  const reply = async (_, index) => {
    const isShared = ++running > 1 || index === 0;
    await sleep(5);
    running--;
    return isShared ? httpError(500, "Context size has been exceeded.") : "ok";
  };
  const { ask } = await rig(t, { files: { "a.pdf": textPdf(16) }, reply, defaults: { pdfMaxPages: 2 } });
  const { details } = await ask({ allPages: true });
  t.strictSame([details.documents[0].textPages, details.batches, details.attempts], [range(1, 16), 8, []]);
});
