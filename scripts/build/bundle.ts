// Writes dist/'s JavaScript. Loading the engine as fifty modules takes longer than starting a worker and reading a page.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { build, type OutputOptions } from "rolldown";
import { root } from "../programs.js";

const manifest = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
const dependencies = Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies });

/** `entries` are paths in lib/, which dist/ keeps unless `output` names its files. */
const bundle = (entries: string[], output: OutputOptions = {}) =>
  build({
    input: Object.fromEntries(entries.map((name) => [name, join(root, "lib", `${name}.ts`)])),
    cwd: root,
    external: (specifier) => dependencies.some((name) => `${specifier}/`.startsWith(`${name}/`)),
    platform: "node",
    transform: { target: "node20", define: { PATH_TO_PACKAGE_ROOT: JSON.stringify("../..") } },
    write: false,
    output: { comments: false, minifyInternalExports: false, ...output },
  });

const results = await Promise.all([
  bundle(
    [
      "index",
      "adapters/index",
      "tool/index",
      "openclaw/index",
      "frameworks/ai-sdk",
      "frameworks/langchain",
      "cli/main",
    ],
    {
      chunkFileNames: "chunks/[name]-[hash].js",
      // Each file costs a start half a millisecond, so these come in one piece with all that they import.
      codeSplitting: {
        groups: [
          { name: "engine", test: /lib\/index\.ts$/, priority: 2 },
          // In one file that imports only the engine, so that a failed import of it can be tried again.
          { name: "features", test: /lib\/engine\/features\.ts$/, priority: 1 },
          { name: "cli", test: /lib\/cli\/extract\.ts$/ },
        ],
      },
    },
  ),
  // These find their neighbours by their own place.
  bundle(["register"]),
  bundle(["resolve-clawpdf"]),
  bundle(["tool/ask/schema/worker"], { entryFileNames: "schema-worker.js" }),
]);

// Only what changed is touched, since a program may be loading dist/ at this moment.
const dist = join(root, "dist");
mkdirSync(dist, { recursive: true });
const scripts = readdirSync(dist, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".js"));
const stale = new Set(scripts.map((name) => join(dist, name)));
for (const { fileName, code: text } of results
  .flatMap(({ output }) => output)
  .filter((file) => file.type === "chunk")) {
  const path = join(dist, fileName);
  if (stale.delete(path) && readFileSync(path, "utf8") === text) continue;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
}
for (const path of stale) rmSync(path);
