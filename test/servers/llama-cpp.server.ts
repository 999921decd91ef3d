import t from "tap";
import { testServer, toolFor } from "./every-server.js";
import { startLlamaCpp } from "./programs.js";

const text = await startLlamaCpp({ contextTokens: 4096, tools: false });
const vision = await startLlamaCpp({ contextTokens: 8192, vision: true });
t.teardown(() => Promise.all([text.stop(), vision.stop()]));

const modelAt = ({ url }) => ({ url, provider: "llama", id: "any" });

testServer(t, { text: modelAt(text), vision: modelAt(vision), tools: modelAt(vision) });

t.test("calls that overflow the shared cache together succeed one at a time", async (t) => {
  const { tool } = await toolFor(t, modelAt(text));
  const selections = ["1-4", "11-14", "21-24", "31-34"];
  const results = await Promise.all(selections.map((pages) => tool.execute({ pdf: "long.pdf", pages })));
  for (const { details } of results) t.strictSame([details.documents[0].textPages.length, details.attempts], [4, []]);
});

t.test("a model whose chat template has no tools gets the ordinary call", async (t) => {
  const { content, exchanges } = await (await toolFor(t, modelAt(text))).ask({ pdf: "short.pdf", explore: true });
  t.match(content[1].text, "could not explore");
  t.strictSame(
    exchanges.map(({ body }) => body.tools),
    [undefined],
  );
});
