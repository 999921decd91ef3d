import { LLMock } from "@copilotkit/aimock";
import { createPdfTool } from "pdf-pincer/tool";
import t from "tap";
import { pdfOf } from "../support/documents.js";

t.test("every API works against a mock that we did not write", async (t) => {
  const mock = new LLMock({ port: 0, host: "127.0.0.1" });
  mock.onMessage("What are the fees?", { content: "They are due at the end of the month." });
  await mock.start();
  t.teardown(() => mock.stop());
  const providers = {
    anthropic: { baseUrl: mock.url, apiKey: "key" },
    google: { baseUrl: `${mock.url}/v1beta`, apiKey: "key" },
    openai: { baseUrl: `${mock.url}/v1`, apiKey: "key" },
    responses: { baseUrl: `${mock.url}/v1`, api: "openai-responses" },
  };
  const workspaceDir = t.testdir({ "a.pdf": pdfOf(["text", "scan"]) });
  const tool = createPdfTool({ config: { models: { providers } }, env: {}, workspaceDir });
  for (const provider of Object.keys(providers)) {
    const args = { pdf: "a.pdf", prompt: "What are the fees?", model: `${provider}/m` };
    let streamed = "";
    await tool.execute(args, { onText: (text) => (streamed += text) });
    const { details } = await tool.execute(args);
    t.strictSame([details.text, streamed], Array(2).fill("They are due at the end of the month."), provider);
  }
});
