import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { mark, pagesPdf, scanPage, textPage } from "../../test/support/documents.js";
import { startModelServer } from "../../test/support/model-server.js";
import { PdfWriter } from "../../test/support/pdf-writer.js";
import { withoutLoaders } from "../programs.js";

const drawPage = `import { readFileSync } from "node:fs"; import { openPdf } from "pdf-pincer";
  const { rgba } = (await openPdf(readFileSync("words.pdf"))).page(1).render({ width: 1700 });
  process.stdout.write(rgba.filter((_, index) => index % 4 === 1));`;

/** Has the package that is installed in `project` draw and read a scan, and ask a model on loopback about it. */
export async function tryMainJob(project: string): Promise<void> {
  const node = async (args: string[], env = {}) => {
    const options = { cwd: project, env, encoding: "buffer", maxBuffer: 2 ** 24 } as const;
    return (await promisify(execFile)(...withoutLoaders(process.execPath, args), options)).stdout;
  };
  const command = join(project, "node_modules/.bin/pdf-pincer");

  writeFileSync(join(project, "words.pdf"), pagesPdf(textPage(2)));
  const grey = await node(["--input-type=module", "--eval", drawPage]);
  const writer = new PdfWriter();
  writer.page(textPage(1));
  writer.page(scanPage(writer, { width: 1700, height: 2200, grey }));
  writeFileSync(join(project, "report.pdf"), writer.finish());
  assert.match(
    `${await node([command, "report.pdf", "--pages", "2", "--ocr"])}`,
    /harbour office/,
    "OCR reads the scan",
  );

  const server = await startModelServer();
  try {
    const { OPENAI_API_KEY, OPENAI_BASE_URL } = server.env;
    const ask = [command, "ask", "report.pdf", "--prompt", "Summarize this."];
    assert.match(`${await node(ask, { OPENAI_API_KEY, OPENAI_BASE_URL })}`, /ANSWER/);
    const [request] = server.requests;
    assert(request?.text.includes(mark(1)), "the model got the text");
    const hasImage = request?.parts.some(({ type }) => type === "image");
    assert(hasImage, "the model got the scan");
  } finally {
    await server.close();
  }
}
