// Paths on a real Windows disk, or Wine's. It needs no addon and no test runner, so it can be bundled into one file.
// Network paths are left to test/references/path-rules.test.ts, since none may ever be opened.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArguments } from "../../lib/cli/arguments.js";
import { figureLink, findInputs, withDistinctNames } from "../../lib/cli/convert/plan.js";
import { Staging } from "../../lib/cli/convert/staging.js";
import { expandPaths } from "../../lib/cli/paths.js";
import { copyOfEnv } from "../../lib/environment.js";
import { isSystemFolder } from "../../lib/mcp/default-root.js";
import { loadPdf } from "../../lib/references/load.js";
import { parseReference, type ReferencePolicy } from "../../lib/references/reference.js";

const [, program = "", stagingDir] = process.argv;

// The child of the check on Ctrl-C. No program can send that to just one other, so it calls the handler itself.
if (stagingDir) {
  async function* interrupted() {
    yield "part of a file";
    process.emit("SIGINT", "SIGINT");
  }
  await new Staging(stagingDir).write(interrupted());
}

assert.equal(process.platform, "win32");
const top = fs.realpathSync.native(fs.mkdtempSync(join(tmpdir(), "pdf-pincer-")));
const workspace = join(top, "Long workspace name");
const inside = join(workspace, "In side é.pdf");
const secret = join(top, "outside", "secret.pdf");
const contentOf = (path: string) => `%PDF- ${path}`;
for (const path of [inside, secret, join(workspace, "deep", "b (1).PDF"), `${workspace} 2\\c.pdf`]) {
  fs.mkdirSync(dirname(path), { recursive: true });
  fs.writeFileSync(path, contentOf(path));
}
process.env.USERPROFILE = top;

async function read(text: string, policy: ReferencePolicy = {}): Promise<string> {
  const whole = { workspaceDir: workspace, workspaceOnly: true, ...policy };
  return (await loadPdf(parseReference(text, whole), whole, { maxBytes: 1000 })).bytes.toString();
}

async function readsInside(texts: string[], policy?: ReferencePolicy): Promise<void> {
  for (const text of texts) assert.equal(await read(text, policy), contentOf(inside), text);
}

async function refuses(code: string, ...texts: string[]): Promise<void> {
  for (const text of texts) await assert.rejects(read(text), { code }, text);
}

function shortNameOf(path: string): string {
  const listing = join(top, "short-name.txt");
  const line = `/d /s /c "for %I in ("${path}") do @echo %~sI>"${listing}""`;
  spawnSync("cmd.exe", [line], { windowsVerbatimArguments: true, stdio: "ignore" });
  return fs.readFileSync(listing, "latin1").trim();
}

/** A check returns a reason if this system cannot run it. */
const checks: Record<string, () => Promise<unknown>> = {
  "each spelling of a path is read": () =>
    readsInside([
      "In side é.pdf",
      inside,
      inside.replaceAll("\\", "/"),
      inside.slice(2),
      `${inside.slice(0, 2)}In side é.pdf`,
      `\\\\?\\${inside}`,
      pathToFileURL(inside).href,
      "~\\Long workspace name\\In side é.pdf",
    ]),

  async "letter case counts in neither a path nor a root"() {
    await readsInside([inside.toUpperCase(), inside.toLowerCase()]);
    await readsInside([inside], { workspaceDir: workspace.toLowerCase() });
    await refuses("path-not-allowed", secret.toUpperCase());
  },

  async "nothing outside the roots is read, or said to be missing"() {
    const otherDrive = `${top.startsWith("C") ? "D" : "C"}:\\absent.pdf`;
    await refuses("path-not-allowed", secret, "..\\outside\\secret.pdf", "..\\absent.pdf", `${workspace} 2\\c.pdf`);
    await refuses("path-not-allowed", `\\\\?\\${secret}`, pathToFileURL(secret).href, otherDrive);
    assert.equal(await read(secret, { allowedRoots: [top.slice(0, 3)] }), contentOf(secret));
  },

  async "a missing file, a folder, a device and a stream each have their error"() {
    await refuses("not-found", "absent.pdf", "In side é.pdf\\a.pdf");
    await refuses("not-file", "deep");
    await refuses("invalid-path", "NUL", "CON", "\\\\.\\NUL", `${inside}::$DATA`, `${inside}.`, "deep \\b (1).PDF");
  },

  async "a short name is the long one"() {
    const short = shortNameOf(workspace);
    if (short === workspace) return "the disk has no short names";
    if (fs.realpathSync.native(short) !== workspace) return "the system does not resolve short names";
    await readsInside([join(short, "In side é.pdf")]);
    await readsInside([inside], { workspaceDir: short });
    return refuses("path-not-allowed", join(shortNameOf(`${workspace} 2`), "c.pdf"));
  },

  async "a junction is judged by where it leads"() {
    const [door, entrance] = [join(workspace, "door"), join(top, "entrance")];
    try {
      fs.symlinkSync(dirname(secret), door, "junction");
      fs.symlinkSync(workspace, entrance, "junction");
    } catch (error) {
      return `the system makes no junctions (${(error as NodeJS.ErrnoException).code})`;
    }
    await refuses("path-not-allowed", "door\\secret.pdf", "door\\absent.pdf");
    return readsInside([inside, "In side é.pdf"], { workspaceDir: entrance });
  },

  async "the command line expands ~ and wildcards"() {
    assert.deepEqual(await expandPaths(["~\\Long workspace name\\*.PDF"]), [inside]);
    const kept = [join(top, "none*.pdf"), "http://127.0.0.1/a.pdf?b=*"];
    assert.deepEqual(await expandPaths(kept), kept);
    assert.equal(
      parseArguments(["--config", "~\\a.json"], { config: { type: "string" } }).values.config,
      `${top}\\a.json`,
    );
  },

  async "convert takes each file once, keeps its inputs, and links figures with slashes"() {
    const { inputs } = await findInputs([workspace, inside.toUpperCase()]);
    assert.deepEqual(
      inputs.map(({ name }) => name),
      ["In side é", "deep\\b (1)"],
    );
    assert.equal(withDistinctNames(inputs, workspace.toUpperCase(), ".pdf")[1]?.name, "deep\\b (1)-2");
    assert.equal(figureLink("deep\\b (1)", "page-1-1.png"), "b%20\\(1\\).figures/page-1-1.png");
  },

  async "convert waits for an output that is open, and then names it"() {
    const staging = new Staging(join(top, "out"));
    const target = join(top, "out", "deep", "a.md");
    const publish = async (text: string) => staging.publish(await staging.write([Buffer.from(text)]), "deep\\a.md");
    await publish("first");
    const descriptor = fs.openSync(target, "r");
    const refusal = await publish("second").catch((error: Error) => error.message);
    // Newer file systems can replace an open file.
    if (refusal) assert.equal(refusal, `Cannot write ${target}: it is read-only, or another program has it open`);
    setTimeout(() => fs.closeSync(descriptor), 50);
    await publish("third");
    assert.equal(fs.readFileSync(target, "utf8"), "third");
  },

  async "Ctrl-C in the middle of a file leaves nothing"() {
    const folder = join(top, "interrupted");
    assert.throws(() => execFileSync(process.execPath, [program, folder], { stdio: "ignore" }), { status: 130 });
    assert.deepEqual(fs.readdirSync(folder), []);
  },

  async "the MCP server knows the system's folders"() {
    assert.ok(isSystemFolder(join(process.env.SystemRoot ?? "", "System32")) && isSystemFolder(top.slice(0, 3)));
    assert.ok(!isSystemFolder(workspace));
  },

  async "a variable is found in any letter case"() {
    process.env.Pdf_Pincer_Check = "set";
    assert.equal(copyOfEnv(process.env).PDF_PINCER_CHECK, "set");
  },
};

for (const [name, check] of Object.entries(checks)) {
  try {
    const reason = await check();
    console.log(reason ? `skipped: ${name}, as ${reason}` : `ok: ${name}`);
  } catch (error) {
    console.log(`FAILED: ${name}\n${(error as Error).stack}`);
    process.exitCode = 1;
  }
}
process.once("exit", () => fs.rmSync(top, { recursive: true, force: true, maxRetries: 3 }));
