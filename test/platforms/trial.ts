// What an installed package must do on every platform. The release workflow runs it on real machines, and
// cross.platforms.ts under emulators. The model server stays in this process, and the rest runs in the target's Node.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { root, withoutLoaders } from "../../scripts/programs.js";
import { mark, pagesPdf, scanPage, textPage } from "../support/documents.js";
import { startModelServer } from "../support/model-server.js";
import { PdfWriter } from "../support/pdf-writer.js";

export type Target = {
  /** The command line that starts its Node. */
  node: [string, ...string[]];
  env: NodeJS.ProcessEnv;
  system: "posix" | "windows" | "wine";
  sandboxed: boolean;
};

const isWindows = process.platform === "win32";
const { PATH, SystemRoot, TEMP, USERPROFILE } = process.env;

export const hostTarget: Target = {
  node: [process.execPath],
  env: { PATH, SystemRoot, TEMP, USERPROFILE },
  system: isWindows ? "windows" : "posix",
  sandboxed: !isWindows,
};

const command = "node_modules/pdf-pincer/dist/cli/main.js";
const drawPage = `import { readFileSync, writeFileSync } from "node:fs"; import { openPdf } from "pdf-pincer";
  const { rgba } = (await openPdf(readFileSync("words.pdf"))).page(1).render({ width: 1700 });
  writeFileSync("words.grey", rgba.filter((_, index) => index % 4 === 1));`;

/** Returns what it printed. That goes through a file, since Node under Wine cannot write to a pipe. */
export async function runNode(project: string, target: Target, args: string[], env = {}): Promise<string> {
  const path = join(project, "output.txt");
  const output = openSync(path, "w");
  const [program, ...before] = target.node;
  const child = spawn(...withoutLoaders(program, [...before, ...args]), {
    cwd: project,
    env: { ...target.env, ...env },
    stdio: ["ignore", output, output],
  });
  const [code] = await once(child, "exit");
  closeSync(output);
  const printed = readFileSync(path, "utf8");
  assert.equal(code, 0, `node ${args.join(" ")} failed:\n${printed}`);
  return printed;
}

/** Draws a page, reads that picture with OCR, and asks a model on loopback about a PDF that holds it. */
async function tryMainJob(project: string, target: Target): Promise<string[]> {
  writeFileSync(join(project, "words.pdf"), pagesPdf(textPage(2)));
  writeFileSync(join(project, "draw.mjs"), drawPage);
  await runNode(project, target, ["draw.mjs"]);
  const writer = new PdfWriter();
  writer.page(textPage(1));
  writer.page(scanPage(writer, { width: 1700, height: 2200, grey: readFileSync(join(project, "words.grey")) }));
  writeFileSync(join(project, "report.pdf"), writer.finish());

  const server = await startModelServer();
  try {
    const { OPENAI_API_KEY, OPENAI_BASE_URL } = server.env;
    const ask = [command, "ask", "report.pdf", "--prompt", "Summarize this."];
    assert.match(await runNode(project, target, ask, { OPENAI_API_KEY, OPENAI_BASE_URL }), /ANSWER/);
    const [request] = server.requests;
    assert(request?.text.includes(mark(1)), "the model got the text");
    assert(
      request?.parts.some(({ type }) => type === "image"),
      "the model got the scan",
    );
  } finally {
    await server.close();
  }
  const read = await runNode(project, target, [command, "report.pdf", "--pages", "2", "--ocr"]);
  assert.match(read, /harbour office/, "OCR reads the scan");
  return ["the main job", "OCR of a page that was drawn here"];
}

/** Runs a program of this folder, which prints a line for each check that passes. */
async function tryProgram(project: string, target: Target, name: string): Promise<string[]> {
  const outfile = `${name}.mjs`;
  const options = { bundle: true, platform: "node", format: "esm", packages: "external" } as const;
  buildSync({ ...options, absWorkingDir: project, entryPoints: [join(root, `test/platforms/${name}.ts`)], outfile });
  const env = { TRIAL_SYSTEM: target.system, TRIAL_SANDBOXED: `${target.sandboxed}` };
  return (await runNode(project, target, [outfile], env)).trim().split(/\r?\n/);
}

/** Throws at the first check that fails, and otherwise names them all. */
export async function tryPackage(project: string, target: Target): Promise<string[]> {
  const passed = [...(await tryMainJob(project, target)), ...(await tryProgram(project, target, "engine"))];
  return target.system === "posix" ? passed : [...passed, ...(await tryProgram(project, target, "windows-paths"))];
}
