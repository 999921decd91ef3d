import { readFileSync } from "node:fs";
import { PNG } from "pngjs";
import t from "tap";
import { root } from "../../scripts/programs.js";
import { runNode } from "../cli/run-program.js";
import { body } from "../markdown/pages.js";
import { pagesPdf, textPage, textPdf } from "../support/documents.js";
import { startModelServer } from "../support/model-server.js";
import { showText } from "../support/pdf-writer.js";

t.test("the example answers with a page, and highlights the passage on it", async (t) => {
  const server = await startModelServer({ reply: () => "At dawn. [0]" });
  t.teardown(() => server.close());
  const content =
    body(700) + showText("Pilots", 72, 420, 18, "F2") + showText("A pilot boards a tanker at dawn.", 72, 390);
  const cwd = t.testdir({ pdfs: { "a.pdf": textPdf(2), "b.pdf": pagesPdf(textPage(1), { content }) } });
  const args = [`${root}examples/cited-answer/index.js`, "pdfs", "When does a pilot board a tanker?"];
  const { code, stdout } = await runNode(args, { cwd, env: server.env });
  t.strictSame({ code, stdout }, { code: 0, stdout: "At dawn. [0]\nb.pdf, page 2: see citation.png\n" });
  t.match(server.requests[0].text, '"0":"# Pilots\\n\\nA pilot boards');

  const { width, data } = PNG.sync.read(readFileSync(`${cwd}/citation.png`));
  const colourAt = (x, y) => [...data.subarray((2 * y * width + 2 * x) * 4).subarray(0, 3)];
  t.strictSame(colourAt(71, 792 - 393), [255, 255, 0], "beside the passage's first letter");
  t.strictSame(colourAt(71, 792 - 703), [255, 255, 255], "beside another paragraph's");
});
