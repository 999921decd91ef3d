import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { mark, pdfOf } from "../../test/support/documents.js";
import { startModelServer } from "../../test/support/model-server.js";
import { withoutLoaders } from "../programs.js";

/** Has the command that is installed in `project` ask a model on loopback about a page of text and a scan. */
export async function tryMainJob(project: string): Promise<void> {
  writeFileSync(join(project, "report.pdf"), pdfOf(["text", "scan"]));
  const server = await startModelServer();
  try {
    const { OPENAI_API_KEY, OPENAI_BASE_URL } = server.env;
    const args = [join(project, "node_modules/.bin/pdf-pincer"), "ask", "report.pdf", "--prompt", "Summarize this."];
    const { stdout } = await promisify(execFile)(...withoutLoaders(process.execPath, args), {
      cwd: project,
      env: { OPENAI_API_KEY, OPENAI_BASE_URL },
    });
    assert.match(stdout, /ANSWER/);
    const parts = server.requests[0]?.parts ?? [];
    assert(
      parts.some((part) => part.type === "text" && part.text.includes(mark(1))),
      "the model got the text",
    );
    assert(
      parts.some(({ type }) => type === "image"),
      "the model got the scan",
    );
  } finally {
    await server.close();
  }
}
