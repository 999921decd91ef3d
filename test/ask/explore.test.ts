import { LLMock } from "@copilotkit/aimock";
import { createEngine } from "pdf-pincer";
import { createPdfTool } from "pdf-pincer/tool";
import t from "tap";
import { pagesPdf, pdfOf, scanPdf, textPage, textPdf } from "../support/documents.js";
import { failure, httpError, imagesIn, marksIn, range, rig, tokensIn, vendors } from "../tool/rig.js";

const files = { "a.pdf": pdfOf([...Array(39).fill("text"), "scan"]) };
const defaults = { pdfOcr: false };
const args = { explore: true, pages: "1-2", prompt: "What is on the late pages?" };
const read = (input) => ({ name: "pdf_read", input });
const mayCall = ({ body }) => Boolean(body.tools) && !body.tool_choice && !body.toolConfig;
const isHeldToSchema = ({ body }) =>
  Boolean(body.output_config ?? body.response_format ?? body.generationConfig?.responseJsonSchema);

for (const vendor of vendors) {
  const model = `${vendor}/m`;

  t.test(`${vendor}: the model searches, reads and zooms, and gets its signed reasoning back`, async (t) => {
    const region = { x: 0, y: 0, width: 0.5, height: 0.25 };
    const script = [
      {
        text: "Let me look.",
        calls: [
          { name: "pdf_search", input: { query: "MARK-031" } },
          { name: "pdf_outline", input: {} },
        ],
      },
      { calls: [read({ pdf: "a.pdf", pages: "31,40" })] },
      { calls: [read({ pages: "40", region })] },
      "It is on page 31.",
    ];
    const { ask, requests, dir } = await rig(t, { files, defaults, model, reply: (_, index) => script[index % 4] });
    for (const pieces of [undefined, []]) {
      const { details } = await ask(args, { onText: pieces && ((text) => pieces.push(text)) });
      const own = requests.slice(-4);
      t.match(details, {
        text: "It is on page 31.",
        native: false,
        usage: { inputTokens: tokensIn(own), outputTokens: 28 },
      });
      t.match(details.steps, [
        { round: 1, tool: "pdf_search", arguments: { query: "MARK-031" }, pdf: `${dir}/a.pdf` },
        { round: 1, tool: "pdf_outline" },
        { round: 2, tool: "pdf_read", pages: "31,40" },
        { round: 3, tool: "pdf_read", pages: "40", arguments: { region } },
      ]);
      t.match(own[1].text, /⟦Page 31[^⟧]*⟧.*MARK-031/);
      t.strictSame(
        own.map((request) => imagesIn(request).length),
        [0, 0, 1, 2],
      );
      t.strictSame([details.documents[0].textPages, details.documents[0].imagePages], [[1, 2, 31], [40]]);
      if (pieces) t.equal(pieces.join(""), details.text);
    }
  });

  t.test(`${vendor}: after pdfMaxSteps rounds the model must answer, held to the schema`, async (t) => {
    const reply = (request, index) =>
      mayCall(request) ? { calls: [read({ pages: `${index + 10}` })] } : '{"total":3}';
    const { ask, requests } = await rig(t, { files, model, reply, defaults: { pdfMaxSteps: 2 } });
    const schema = { type: "object", properties: { total: { type: "number" } } };
    const { details, content } = await ask({ ...args, schema });
    t.strictSame([details.json, details.steps.length], [{ total: 3 }, 2]);
    t.strictSame(requests.map(isHeldToSchema), [false, false, true]);
    t.match(requests[2].text, "No more tools");
    t.match(content[1].text, "pdfMaxSteps");
  });
}

t.test("OpenAI's Responses API carries tool calls, against a mock that we did not write", async (t) => {
  const mock = new LLMock({ port: 0, host: "127.0.0.1" });
  const hasRead = ({ messages }) =>
    messages.some(({ role, content }) => role === "tool" && content.includes("MARK-031"));
  mock.on({ predicate: hasRead }, { content: "Found it." });
  mock.onMessage("late pages", { toolCalls: [{ name: "pdf_read", arguments: '{"pages":"31"}' }] });
  await mock.start();
  t.teardown(() => mock.stop());
  const providers = { responses: { baseUrl: `${mock.url}/v1`, api: "openai-responses" } };
  const tool = createPdfTool({
    config: { agents: { defaults: { pdfModel: "responses/m" } }, models: { providers } },
    env: {},
    workspaceDir: t.testdir(files),
  });
  for (const options of [{}, { onText() {} }]) {
    t.match((await tool.execute({ pdf: "a.pdf", ...args }, options)).details, {
      text: "Found it.",
      steps: [{ pages: "31" }],
    });
  }
});

t.test("only this call's PDFs are in reach, each opened once, and a bad call is explained to the model", async (t) => {
  const engine = await createEngine({ workers: 1 });
  t.teardown(() => engine.destroy());
  const opened = t.capture(engine, "open", engine.open);
  const calls = [
    read({ pdf: "secret.pdf" }),
    read({ pages: "1" }),
    read({ pdf: 1, pages: "99" }),
    { name: "shell", input: {} },
    { name: "pdf_search", input: { pdf: "b.pdf" } },
    read({ pdf: "2", pages: "3" }),
  ];
  const all = { ...files, "b.pdf": textPdf(3), "secret.pdf": textPdf(9) };
  const { ask, requests, dir } = await rig(t, {
    files: all,
    engine,
    reply: (_, index) => (index ? "Done" : { calls }),
  });
  const { details } = await ask({ ...args, pdfs: ["b.pdf"] });
  const errors = [
    /one of these PDFs/,
    /one of these PDFs/,
    /^a\.pdf: .*has 40 pages/,
    /no such tool/,
    /query/,
    undefined,
  ];
  t.match(
    details.steps.map(({ error }) => error),
    errors,
  );
  t.strictSame(marksIn(requests[1].text), [1, 2, 1, 2, 3]);
  t.notMatch(requests[1].text, dir);
  t.equal(opened().length, 2);
});

t.test("pages that were read are no longer reported as left out", async (t) => {
  const { ask } = await rig(t, {
    files,
    defaults,
    reply: (_, index) => (index ? "Done" : { calls: [read({ pages: "25" })] }),
  });
  const [report] = (await ask({ explore: true, pages: "1-39" })).details.documents;
  t.strictSame([report.textPages, report.nextPages], [[...range(1, 20), 25], "21-24,26-39"]);
});

t.test("a model that reads all it can is held to the limits on calls, pages, pixels and context", async (t) => {
  const greedy = (request) => (mayCall(request) ? { calls: Array(10).fill(read({ pages: "3-40" })) } : "Done");
  await t.test("calls and pages", async (t) => {
    const { ask, requests } = await rig(t, { files, reply: greedy, defaults: { pdfMaxPages: 4, pdfMaxSteps: 2 } });
    const { steps } = (await ask(args)).details;
    t.equal(marksIn(requests.at(-1).text).length, 2 + 12);
    t.match([steps[3].error, steps[8].error], [/No more pages/, /At most 8 calls/]);
  });
  await t.test("pixels", async (t) => {
    const { ask, requests } = await rig(t, {
      files: { "a.pdf": scanPdf(5) },
      reply: greedy,
      defaults: { ...defaults, pdfMaxSteps: 1, pdfOcr: false },
    });
    await ask(args);
    const pixelsIn = (request) =>
      imagesIn(request).reduce((sum, { bytes }) => sum + bytes.readUInt32BE(16) * bytes.readUInt32BE(20), 0);
    const added = pixelsIn(requests[1]) - pixelsIn(requests[0]);
    t.ok(added > 8e6 && added <= 12e6, `${added}`);
  });
  await t.test("a context that only a refusal reveals", async (t) => {
    const reply = (request) => {
      if (request.inputTokens > 5000)
        return httpError(400, `prompt is too long: ${request.inputTokens} tokens > 5000 maximum`);
      return mayCall(request) ? { calls: [read({ pages: "3-39" })] } : "Done";
    };
    const { ask, requests } = await rig(t, { files, reply });
    const { details, content } = await ask(args);
    t.strictSame([...new Set(marksIn(requests.at(-1).text))], details.documents[0].textPages);
    t.ok(details.documents[0].textPages.length > 5);
    t.match(content[1].text, "the end of its context window");
  });
});

t.test("a model that refuses tools gets the ordinary call, and the result says so", async (t) => {
  const reply = ({ body }) =>
    body.tools ? httpError(400, '"auto" tool choice requires --enable-auto-tool-choice') : "Plain";
  const { ask, requests } = await rig(t, { files, reply });
  const { details, content } = await ask(args);
  t.strictSame([details.text, details.steps, details.attempts], ["Plain", [], []]);
  t.match(content[1].text, /openai\/m could not explore.*refused the tools/);
  t.equal(requests[1].parts.at(-1).text, args.prompt);
});

t.test("a model that calls tools whenever it has any answers from their results alone", async (t) => {
  const reply = ({ body }) => (body.tools ? { text: "One moment.", calls: [read({ pages: "9" })] } : "Done");
  const { ask, requests } = await rig(t, { files, reply, defaults: { pdfMaxSteps: 1 } });
  const { details } = await ask(args);
  t.strictSame(
    [details.text, details.documents[0].textPages, marksIn(requests[2].text)],
    ["Done", [1, 2, 9], [1, 2, 9]],
  );
});

t.test("a long page counts as read once all its parts have been", async (t) => {
  for (const [parts, omitted] of [
    [1, [{ pages: "3", reason: "max_text_chars" }]],
    [8, []],
  ]) {
    await t.test(`${parts}`, async (t) => {
      const reply = ({ parts: said }, index) => {
        const offset = /offset: (\d+)/.exec(said.at(-1).text)?.[1];
        return index < parts && (index === 0 || offset) ? { calls: [read({ pages: "3", offset })] } : "Done";
      };
      const long = { "a.pdf": pagesPdf(textPage(1), textPage(2), textPage(3, 45)) };
      const { ask } = await rig(t, { files: long, reply, defaults: { pdfMaxTextChars: 2000 } });
      t.strictSame((await ask(args)).details.documents[0].omitted, omitted);
    });
  }
});

t.test("a server that refuses a result's images gets its text", async (t) => {
  const reply = (request, index) => {
    if (imagesIn(request).length > 0) return httpError(400, "image input is not supported");
    return index ? "Done" : { calls: [read({ pages: "39-40" })] };
  };
  const [report] = (await (await rig(t, { files, defaults, reply })).ask(args)).details.documents;
  t.strictSame([report.imagePages, report.omitted], [[], [{ pages: "40", reason: "model_lacks_vision" }]]);
});

t.test("an answer that is not the JSON is asked for again, and only that one is streamed", async (t) => {
  const { ask } = await rig(t, { files, reply: (request) => (isHeldToSchema(request) ? "{}" : "About three.") });
  let streamed = "";
  const { details } = await ask({ ...args, schema: { type: "object" } }, { onText: (text) => (streamed += text) });
  t.strictSame([details.json, streamed], [{}, "{}"]);
});

t.test("a model that fails midway hands over to the next, and an abort ends the rounds", async (t) => {
  const controller = new AbortController();
  const calling = { calls: [read({ pages: "9" })] };
  const script = [calling, httpError(500), "Second", calling];
  const reply = (_, index) => script[index] ?? controller.abort(new Error("enough"));
  const { ask, requests } = await rig(t, { files, model: ["anthropic/m", "google/m"], reply });
  const { details } = await ask(args);
  t.strictSame([details.model, details.steps, details.documents[0].textPages], ["google/m", [], [1, 2]]);
  t.equal(await failure(ask(args, controller)), controller.signal.reason);
  t.equal(requests.length, 5);
});
