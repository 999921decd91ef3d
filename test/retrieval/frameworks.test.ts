// Each framework's real package, against a model on loopback.
import { json } from "node:stream/consumers";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { HumanMessage } from "@langchain/core/messages";
import { ChatOpenAI } from "@langchain/openai";
import { generateText, stepCountIs } from "ai";
import { extractPdf } from "pdf-pincer";
import * as aiSdk from "pdf-pincer/ai-sdk";
import * as langchain from "pdf-pincer/langchain";
import t from "tap";
import { runWithout } from "../cli/run-program.js";
import { mark, pdfOf } from "../support/documents.js";
import { serve } from "../support/loopback.js";

const pdf = pdfOf(["text", "text", "scan"]);
const toolOptions = (t) => ({ workspaceDir: t.testdir({ "a.pdf": pdf }), workspaceOnly: true, env: {} });

/** A Chat Completions model that makes these tool calls in turn, and then answers. */
async function startModel(t, ...calls) {
  const requests = [];
  const { url } = await serve(t, async (request, response) => {
    const [name, args] = calls[requests.push(await json(request)) - 1] ?? [];
    const call = {
      id: `call-${requests.length}`,
      type: "function",
      function: { name, arguments: JSON.stringify(args) },
    };
    const message = { role: "assistant", ...(name ? { content: null, tool_calls: [call] } : { content: "ANSWER" }) };
    response.setHeader("content-type", "application/json");
    response.end(
      JSON.stringify({ id: "1", choices: [{ index: 0, message, finish_reason: name ? "tool_calls" : "stop" }] }),
    );
  });
  return { requests, baseURL: `${url}/v1` };
}

const aiModel = (baseURL) => createOpenAICompatible({ name: "loopback", baseURL })("model");

t.test("AI SDK: an extraction is a message, with its images and what was left out", async (t) => {
  const { requests, baseURL } = await startModel(t);
  const extraction = await extractPdf(pdf, { range: "2-3", mode: "both", maxPages: 1 });
  const content = aiSdk.toMessageParts(extraction);
  t.equal((await generateText({ model: aiModel(baseURL), messages: [{ role: "user", content }] })).text, "ANSWER");
  t.match(requests[0].messages[0].content, [
    { type: "text", text: mark(2) },
    { type: "image_url", image_url: { url: /^data:image\/png;base64,iVBOR/ } },
    { type: "text", text: /Left out: page 3/ },
  ]);
});

t.test("AI SDK: a model searches, is told of its mistake, and reads", async (t) => {
  const { requests, baseURL } = await startModel(
    t,
    ["pdf_search", { pdf: "a.pdf", query: mark(2) }],
    ["pdf_read", { pdf: "../b.pdf" }],
    ["pdf_read", { pdf: "a.pdf", pages: 3 }],
  );
  const tools = aiSdk.pdfTools(toolOptions(t));
  const { text, steps, response } = await generateText({
    model: aiModel(baseURL),
    prompt: "Look",
    tools,
    stopWhen: stepCountIs(5),
  });
  t.equal(text, "ANSWER");
  t.strictSame(
    requests[0].tools.map((tool) => tool.function.name),
    ["pdf_read", "pdf_search", "pdf_outline"],
  );
  t.match(requests[1].messages.at(-1), { role: "tool", content: /^⟦.*⟦Page 2⟧ MARK-002/s });
  t.match(requests[2].messages.at(-1), { role: "tool", content: "not under an allowed" });
  t.match(steps[2].toolResults[0].output.details, { imagePages: [3] });
  t.match(response.messages.at(-2).content[0].output, {
    type: "content",
    value: [{ type: "text" }, { type: "image-data", mediaType: /^image\// }],
  });
});

t.test("the pdf tool joins them once it has a model", async (t) => {
  const env = { OPENAI_API_KEY: "key", OPENAI_BASE_URL: "http://127.0.0.1:1" };
  t.ok(aiSdk.pdfTools({ env }).pdf);
  t.equal(langchain.pdfTools({ env }).at(-1).name, "pdf");
});

t.test("LangChain: the loader gives chunks with their places, and reports what it could not read", async (t) => {
  const path = `${t.testdir({ "a.pdf": pdf })}/a.pdf`;
  t.match(await new langchain.PdfLoader(path, { maxChars: 600, ocr: false }).load(), [
    { pageContent: mark(1), metadata: { source: path, pages: [1], headings: { length: 0 }, boxes: [{ page: 1 }] } },
    { metadata: { pages: [2] } },
    { pageContent: /scanned or drawn on page 3/, metadata: { pages: [3], unread: "scan" } },
  ]);
});

t.test("LangChain: a model calls the tools", async (t) => {
  const { requests, baseURL } = await startModel(t, ["pdf_read", { pdf: "a.pdf", pages: "2" }]);
  const tools = langchain.pdfTools(toolOptions(t));
  const model = new ChatOpenAI({ model: "model", apiKey: "key", configuration: { baseURL } }).bindTools(tools);
  const question = new HumanMessage("Look");
  const turn = await model.invoke([question]);
  const [call] = turn.tool_calls;
  const result = await tools.find(({ name }) => name === call.name).invoke(call);
  t.equal((await model.invoke([question, turn, result])).content, "ANSWER");
  t.match(requests[0].tools[0].function, { name: "pdf_read", parameters: { required: ["pdf"] } });
  t.match(requests[1].messages.at(-1), { role: "tool", tool_call_id: call.id, content: mark(2) });
  t.match(result.artifact, { textPages: [2] });
  const scan = await tools[0].invoke({ pdf: "a.pdf", pages: "3" });
  t.match(scan[1], { type: "image_url", image_url: { url: /^data:image\// } });
});

t.test("no other entry loads a framework", async (t) => {
  const program = `
    for (const entry of ["", "/tool", "/adapters"]) await import("pdf-pincer" + entry);
    await import("pdf-pincer/ai-sdk").catch(({ message }) => console.log(message));`;
  t.match(await runWithout(["ai", "@langchain"], program), { code: 0, stdout: /^ai\n$/ });
});
