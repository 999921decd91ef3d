// What must hold on every real server.

import assert from "node:assert/strict";
import { createPdfTool, type ExecuteOptions, type PdfToolArguments } from "pdf-pincer/tool";
import type { Test } from "tap";
import { pdfOf, textPdf } from "../support/documents.js";
import { marksIn, range } from "../tool/rig.js";
import { answer, tokensPerImage, wantedPage } from "./tiny-model.js";
import { startWitness } from "./witness.js";

type ServedModel = { url: string; provider: string; id: string; entry?: object; defaults?: object };
type Asked = Awaited<ReturnType<Awaited<ReturnType<typeof toolFor>>["ask"]>>;

/** A tool whose only model is at `url`, set up as the docs say. `ask` also gives what the model was seen to get. */
export async function toolFor(t: Test, { url, provider, id, entry, defaults }: ServedModel) {
  const witness = await startWitness(url);
  t.teardown(witness.close);
  const workspaceDir = t.testdir({
    "long.pdf": textPdf(40),
    "short.pdf": textPdf(2),
    "scan.pdf": pdfOf(["text", "scan"]),
  });
  const providers = { [provider]: { baseUrl: `${witness.url}/v1`, ...entry } };
  const config = {
    agents: { defaults: { pdfModel: `${provider}/${id}`, pdfOcr: false, ...defaults } },
    models: { providers },
  };
  const tool = createPdfTool({ config, env: {}, workspaceDir });
  assert(tool);
  const ask = async (args: PdfToolArguments, options?: ExecuteOptions) => {
    witness.exchanges.length = 0;
    const { content, details } = await tool.execute(args, options);
    assert(!details.error && details.documents[0]);
    return { content, details, report: details.documents[0], seen: await witness.seen(), exchanges: witness.exchanges };
  };
  return { ask, tool };
}

/** The model reads a token a byte, so its count shows that nothing of the prompt was dropped. */
export function assertAllSeen(t: Test, { seen, report }: Asked) {
  for (const { prompt, inputTokens } of seen) {
    const text = prompt.replace(/\[img-\d+\]|<__media_\w*__>|<\|use a tool\|>|<\/?tool_call>/g, "");
    const expected = Buffer.byteLength(text) + tokensPerImage * report.imagePages.length;
    // A call of a tool is one token.
    t.ok(inputTokens > expected - 60 && inputTokens < expected + 10, `${inputTokens} tokens for ${expected} bytes`);
  }
  const marks = new Set(seen.flatMap(({ prompt }) => marksIn(prompt)));
  t.strictSame(
    [...marks].sort((a, b) => a - b),
    report.textPages,
    "the pages reported are the pages seen",
  );
}

/** `text` has a context of 4,096 tokens. */
export function testServer(t: Test, models: Record<"text" | "vision" | "tools", ServedModel>) {
  t.test("a long text is fitted to the context, and the rest is reported", async (t) => {
    const { ask } = await toolFor(t, models.text);
    const result = await ask({ pdf: "long.pdf", pages: "1-20", prompt: "Summarise." });
    assertAllSeen(t, result);
    const count = result.report.textPages.length;
    t.ok(count >= 3, `${count} pages`);
    t.match(result.report, {
      omitted: [{ pages: `${count + 1}-20`, reason: "context_window" }],
      nextPages: `${count + 1}-20`,
    });
    t.match(result.details, { text: answer, truncated: false, attempts: { length: 0 } });
  });

  t.test("allPages covers every page in batches that fit", async (t) => {
    const { ask } = await toolFor(t, { ...models.text, defaults: { pdfMaxPages: 10 } });
    const result = await ask({ pdf: "long.pdf", allPages: true });
    assertAllSeen(t, result);
    t.strictSame([result.report.textPages, result.report.omitted], [range(1, 40), []]);
    t.equal(result.seen.length, Number(result.details.batches) + 1);
  });

  t.test("a schema holds the answer, and the model sees its descriptions", async (t) => {
    const { ask } = await toolFor(t, models.text);
    const isPaid = { type: "boolean", description: "Whether the quay fees were paid" };
    const schema = { type: "object", properties: { isPaid }, required: ["isPaid"], additionalProperties: false };
    const result = await ask({ pdf: "short.pdf", schema });
    assertAllSeen(t, result);
    t.type((result.details.json as { isPaid: unknown }).isPaid, "boolean");
    t.match(result.seen[0]?.prompt, isPaid.description);
  });

  t.test("a schema that the server refuses goes into the prompt", async (t) => {
    const { tool } = await toolFor(t, models.text);
    const schema = { type: "object", properties: { code: { type: "string", pattern: "(?=A)\\w" } } };
    await t.rejects(tool.execute({ pdf: "short.pdf", schema }), { code: "invalid_json", message: "is not JSON" });
  });

  t.test("a scan reaches a model with vision, in its place", async (t) => {
    const result = await (await toolFor(t, models.vision)).ask({ pdf: "scan.pdf" });
    assertAllSeen(t, result);
    t.strictSame([result.report.imagePages, result.report.omitted], [[2], []]);
    t.match(result.seen[0]?.prompt, /its image follows⟧\s*(\[img-0\]|<__media)/);
  });

  t.test("a scan is reported as unseen by a model without vision", async (t) => {
    const result = await (await toolFor(t, models.text)).ask({ pdf: "scan.pdf" });
    assertAllSeen(t, result);
    t.strictSame(
      [result.report.imagePages, result.report.omitted],
      [[], [{ pages: "2", reason: "model_lacks_vision" }]],
    );
    t.equal(result.exchanges.length, 1);
  });

  t.test("a streamed answer comes in pieces, once", async (t) => {
    const pieces: string[] = [];
    const { ask } = await toolFor(t, models.text);
    assertAllSeen(t, await ask({ pdf: "long.pdf", pages: "1-20" }, { onText: (text) => pieces.push(text) }));
    t.strictSame(pieces, ["Seen", " it", " all"]);
  });

  t.test("a model that explores gets the page that it asks for", async (t) => {
    const { ask } = await toolFor(t, models.tools);
    for (const pieces of [undefined, [] as string[]]) {
      const result = await ask(
        { pdf: "long.pdf", pages: "1", explore: true },
        { onText: pieces && ((text) => pieces.push(text)) },
      );
      assertAllSeen(t, result);
      t.match(result.details, { text: answer, steps: [{ round: 1, tool: "pdf_read", pages: `${wantedPage}` }] });
      t.strictSame(result.report.textPages, [1, wantedPage]);
      if (pieces) t.equal(pieces.join(""), answer);
    }
  });
}
