import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { buildSync } from "esbuild";
import t from "tap";
import { root, run } from "../../scripts/programs.js";
import { packTarball } from "../../scripts/release/tarball.js";
import { nodeFolder } from "../../scripts/release/toolchain.js";
import { runProgram } from "../cli/run-program.js";
import { mark, textPdf } from "../support/documents.js";

const tarball = packTarball();
const nodes = [20, 24].map((major) => [`Node ${major}`, join(nodeFolder(major), "node")]);
const scratch = mkdtempSync(join(tmpdir(), "pdf-pincer-package-"));
const pdf = join(scratch, "report.pdf");
writeFileSync(pdf, textPdf(2));
t.teardown(() => {
  run("chmod", ["-R", "u+w", scratch]);
  rmSync(scratch, { recursive: true });
});

const tool = (name) => `${root}node_modules/.bin/${name}`;
const npmInstall = ["install", "--no-audit", "--no-fund", "--prefer-offline"];

function project(name, manifest = {}) {
  const cwd = join(scratch, name);
  mkdirSync(cwd);
  writeFileSync(join(cwd, "package.json"), JSON.stringify({ private: true, ...manifest }));
  writeFileSync(join(cwd, "program.mjs"), readFileSync(`${root}test/package/program.mjs`));
  return cwd;
}

/** Runs a program on each Node, with nothing on the PATH. */
async function works(t, cwd, program = "program.mjs", wrapper = []) {
  for (const [label, node] of nodes) {
    const [command, ...args] = [...wrapper, node, program, pdf];
    const { code, stdout, stderr } = await runProgram(command, args, { cwd, env: { PATH: "" } });
    t.strictSame({ code, stderr }, { code: 0, stderr: "" }, label);
    t.strictSame(JSON.parse(stdout), {
      mark: mark(1),
      images: ["data:image/png;base64,iVBOR"],
      encoded: true,
      tool: null,
    });
  }
}

async function commandsWork(t, cwd) {
  for (const name of ["pdf-pincer", "clawpdf"]) {
    t.match(await runProgram(join(cwd, "node_modules/.bin", name), [pdf], { cwd }), { code: 0, stdout: mark(1) }, name);
  }
}

const installed = project("with a space");
run("npm", [...npmInstall, "--ignore-scripts", tarball], { cwd: installed });

t.test("what the tarball holds", async (t) => {
  const folder = join(installed, "node_modules/pdf-pincer");
  t.strictSame(
    readdirSync(folder)
      .filter((name) => name !== "node_modules")
      .sort(),
    [
      ...["CHANGELOG.md", "LICENSE", "README.md", "THIRD_PARTY_NOTICES.md"],
      ...["dist", "openclaw.plugin.json", "package.json", "prebuilds"],
    ],
  );
  const licences = readdirSync(join(folder, `prebuilds/${process.platform}-${process.arch}/licenses`), {
    recursive: true,
  });
  for (const name of [/pdfium/i, /freetype/i, /isa-l/, /utf8proc/, /jpeg-turbo/, /node-addon-api/])
    t.match(licences.join("\n"), name);
  const { scripts } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  t.strictSame(
    Object.keys(scripts).filter((name) => name.endsWith("install")),
    [],
  );
});

t.test("publint and arethetypeswrong", async (t) => {
  t.match(await runProgram(tool("publint"), ["run", tarball, "--strict"]), { code: 0, stdout: "All good" });
  t.match(await runProgram(tool("attw"), [tarball, "--profile", "esm-only"]), { code: 0 });
});

t.test("the release workflow's steps, with the second job in a checkout that was never built", async (t) => {
  const [archives, checkout] = [join(scratch, "archives"), join(scratch, "checkout")];
  const assemble = (step, cwd) => run(tool("tsx"), ["scripts/release/assemble.ts", step, archives], { cwd });
  assemble("archive", root);
  for (const file of run("git", ["ls-files"]).trim().split("\n")) cpSync(join(root, file), join(checkout, file));
  symlinkSync(join(root, "node_modules"), join(checkout, "node_modules"));
  const released = assemble("pack", checkout).trim();
  const filesOf = (archive) => run("tar", ["-tf", archive]).split("\n").sort();
  t.strictSame(filesOf(released), filesOf(tarball), "it holds the same files as npm pack's");
  t.match(assemble("try", checkout), "a killed worker");
});

t.test("npm, with --ignore-scripts", async (t) => {
  await works(t, installed);
  await commandsWork(t, installed);
});

t.test("npm ci, with scripts allowed", async (t) => {
  run("npm", ["ci", ...npmInstall.slice(1)], { cwd: installed });
  await works(t, installed);
});

t.test("require(), and a bundler's external", async (t) => {
  for (const [format, name] of [
    ["cjs", "bundle.cjs"],
    ["esm", "bundle.mjs"],
  ]) {
    const options = { bundle: true, platform: "node", external: ["pdf-pincer"], absWorkingDir: installed, format };
    buildSync({ ...options, entryPoints: ["program.mjs"], outfile: `out/${name}` });
    await works(t, installed, `out/${name}`);
  }
  t.match(readFileSync(join(installed, "out/bundle.cjs"), "utf8"), 'require("pdf-pincer")');
});

t.test("a read-only folder", async (t) => {
  run("chmod", ["-R", "a-w", installed]);
  // Root may write anywhere until it gives up that capability.
  const wrapper = process.getuid() === 0 ? ["/usr/bin/setpriv", "--bounding-set=-dac_override"] : [];
  const [command, ...args] = [...wrapper, process.execPath, "-e", "fs.writeFileSync('written', '')"];
  t.match((await runProgram(command, args, { cwd: installed })).stderr, "EACCES");
  await works(t, installed, "program.mjs", wrapper);
});

t.test("pnpm", async (t) => {
  const cwd = project("pnpm");
  run(tool("pnpm"), ["add", tarball, "--store-dir", join(scratch, "store")], { cwd });
  await works(t, cwd);
  await commandsWork(t, cwd);
});

t.test("as the override of a dependency's clawpdf", async (t) => {
  const library = project("library", {
    name: "library",
    version: "1.0.0",
    main: "index.mjs",
    dependencies: { clawpdf: "0.3.2" },
  });
  writeFileSync(join(library, "index.mjs"), 'export * from "clawpdf";');
  run("npm", ["pack"], { cwd: library });
  const dependencies = { library: `file:${library}/library-1.0.0.tgz` };
  const override = { clawpdf: `file:${tarball}` };
  const installers = {
    npm: ["npm", npmInstall],
    pnpm: [tool("pnpm"), ["install", "--store-dir", join(scratch, "store")]],
  };
  for (const [name, [command, args]] of Object.entries(installers)) {
    const cwd = project(`override-${name}`, { dependencies, overrides: override, pnpm: { overrides: override } });
    run(command, args, { cwd });
    const program = "require('library').extractPdf(process.argv[1]).then(({ pageCount }) => console.log(pageCount))";
    t.match(await runProgram(process.execPath, ["-e", program, pdf], { cwd }), { stdout: /^2\n$/ }, name);
  }
});

t.test("a git URL, which builds the last commit from source", async (t) => {
  const cwd = project("git");
  // npm builds in its cache. Where ccache is in use, this lets it reuse the checkout's objects.
  const env = { CCACHE_BASEDIR: run("npm", ["config", "get", "cache"]).trim() };
  run("npm", [...npmInstall, `git+${pathToFileURL(root)}`], { cwd, env });
  await works(t, cwd);
});
