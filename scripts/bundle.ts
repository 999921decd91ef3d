// Writes dist/'s JavaScript. Loading the engine as fifty modules takes longer than starting a worker and reading a page.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type BuildOptions, build } from "esbuild";
import { root } from "./programs.js";

const common = {
  absWorkingDir: root,
  outbase: "lib",
  outdir: "dist",
  platform: "node",
  format: "esm",
  target: "node20",
  write: false,
} satisfies BuildOptions;

const results = await Promise.all([
  build({
    ...common,
    entryPoints: ["index", "adapters/index", "tool/index", "openclaw/index", "cli/main"].map(
      (name) => `lib/${name}.ts`,
    ),
    bundle: true,
    splitting: true,
    packages: "external",
    // As deep as the sources, which find the package's root two folders up.
    chunkNames: "chunks/[name]-[hash]",
  }),
  // These find their neighbours by their own place.
  build({ ...common, entryPoints: ["lib/register.ts", "lib/resolve-clawpdf.ts"] }),
]);

// Only what changed is touched, since a program may be loading dist/ at this moment.
const dist = join(root, "dist");
mkdirSync(dist, { recursive: true });
const scripts = readdirSync(dist, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".js"));
const stale = new Set(scripts.map((name) => join(dist, name)));
for (const { path, text } of results.flatMap(({ outputFiles }) => outputFiles)) {
  if (stale.delete(path) && readFileSync(path, "utf8") === text) continue;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
}
for (const path of stale) rmSync(path);
