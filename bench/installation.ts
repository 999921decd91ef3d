// Puts the peers, a Node that they run on, the runner and the bare program in place, all outside our dependencies.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { build, type Plugin } from "esbuild";
import { root, run } from "../scripts/programs.js";
import { nodeFolder } from "../scripts/release/toolchain.js";
import type { EngineName } from "./entry.js";

export const peers = {
  "@firecrawl/pdf-inspector": "1.25.2",
  "@llamaindex/liteparse": "2.14.7",
  "@napi-rs/canvas": "1.2.1",
  clawpdf: "0.3.2",
  mupdf: "1.28.1",
  "pdfjs-dist": "6.5.438",
};

const needNode22: EngineName[] = ["clawpdf", "pdfjs"];

export const home = join(root, ".cache/bench");
/** This run's own files. */
export const scratch = join(home, `run-${process.pid}`);
export const runner = join(scratch, "runner/main.js");
export const printText = join(scratch, "runner/print-text.js");
export const bareProgram = join(root, "build/Release/bare-pdfium");

function nodeFor(engines: readonly EngineName[]): string {
  const isRecent = process.versions.node.localeCompare("22.13", "en", { numeric: true }) >= 0;
  if (isRecent || !engines.some((engine) => needNode22.includes(engine))) return process.execPath;
  return join(nodeFolder(24), "node");
}

function installPeers(node: string): void {
  const manifest = JSON.stringify({ private: true, type: "module", dependencies: peers });
  const stamp = join(home, "node_modules/.installed");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === manifest) return;
  console.error(`Installing ${Object.keys(peers).join(", ")} into ${home}`);
  writeFileSync(join(home, "package.json"), manifest);
  const env = { PATH: dirname(node) + delimiter + process.env.PATH };
  run("npm", ["install", "--prefix", home, "--ignore-scripts", "--no-audit", "--no-fund"], { cwd: home, env });
  writeFileSync(stamp, manifest);
}

const builtPackage: Plugin = {
  name: "built-package",
  setup: (build) =>
    build.onResolve({ filter: /^pdf-pincer(\/|$)/ }, ({ path }) => ({
      path: import.meta.resolve(path),
      external: true,
    })),
};

/** As plain JavaScript, since a TypeScript loader would add a thread and a process to every engine's figures. */
async function compileRunner(): Promise<void> {
  await build({
    entryPoints: ["main", "print-text", "clawpdf-thread"].map((name) => join(root, `bench/runner/${name}.ts`)),
    outdir: dirname(runner),
    bundle: true,
    splitting: true,
    packages: "external",
    platform: "node",
    format: "esm",
    target: "node20",
    define: { "process.env.PINCER_CLI": JSON.stringify(join(root, "dist/cli/main.js")) },
    plugins: [builtPackage],
  });
  writeFileSync(join(scratch, "package.json"), JSON.stringify({ type: "module" }));
}

/** Returns the Node on which every engine runs. */
export async function install(engines: readonly EngineName[]): Promise<string> {
  const node = nodeFor(engines);
  if (engines.some((engine) => engine !== "pdf-pincer" && engine !== "bare")) installPeers(node);
  if (engines.includes("bare")) run("cmake", ["--build", "build", "--target", "bare-pdfium"]);
  await compileRunner();
  return node;
}

export function createScratch(): void {
  mkdirSync(scratch, { recursive: true });
  process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));
}
