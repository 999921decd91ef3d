import { json } from "node:stream/consumers";
import t from "tap";
import { root } from "../../scripts/programs.js";
import { runNode } from "../cli/run-program.js";
import { mark, pdfOf } from "../support/documents.js";
import { serve } from "../support/loopback.js";

const use = (name, input) => ({ type: "tool_use", id: `${name}-${input.pdf}`, name, input });

t.test("the example lets a model search, then read what it found", async (t) => {
  const requests = [];
  const lastText = () => requests.at(-1).messages.at(-1).content[0].content[0].text;
  const turns = [
    () => [use("pdf_search", { pdf: "a.pdf", query: mark(2) }), use("pdf_read", { pdf: "../b.pdf" })],
    () => [use("pdf_read", { pdf: "a.pdf", pages: `${/⟦Page (\d+)/.exec(lastText())[1]}-3` })],
    () => [{ type: "text", text: `I read ${/MARK-\d+/.exec(lastText())}.` }],
  ];
  const { url } = await serve(t, async (request, response) => {
    const content = turns[requests.push(await json(request)) - 1]();
    response.setHeader("content-type", "application/json");
    response.end(JSON.stringify({ content, stop_reason: content[0].type === "text" ? "end_turn" : "tool_use" }));
  });

  const pdf = pdfOf(["text", "text", "scan"]);
  const { code, stdout } = await runNode([`${root}examples/tool-loop/index.js`, "What is in a.pdf?"], {
    cwd: `${t.testdir({ work: { "a.pdf": pdf }, "b.pdf": pdf })}/work`,
    env: { ANTHROPIC_API_KEY: "test-key", ANTHROPIC_BASE_URL: url },
  });
  t.strictSame({ code, stdout }, { code: 0, stdout: `I read ${mark(2)}.\n` });
  t.match(requests[0].tools, [{ name: "pdf_read" }, { name: "pdf_search" }, { name: "pdf_outline" }]);
  const { messages } = requests[2];
  t.match(messages[2].content[1], {
    tool_use_id: "pdf_read-../b.pdf",
    is_error: true,
    content: "not under an allowed",
  });
  t.match(messages[4].content[0].content[1], { type: "image", source: { media_type: "image/png", data: /^iVBOR/ } });
});
