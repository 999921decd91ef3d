import { mkdirSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { run } from "../../../scripts/programs.js";
import { nodeFolder } from "../../../scripts/release/toolchain.js";

const version = "2026.9.6";

/** A PATH that starts with the Node that OpenClaw needs. */
export const openClawPath = () => `${nodeFolder(24)}${delimiter}${process.env.PATH}`;

/**
 * Installs into a folder that later runs reuse. It lies outside the checkout, whose packages would otherwise be found
 * from it. A tarball's name must change with its content, as those of `packTarball` do, or npm keeps the old one.
 */
function install(name: string, manifest: object): string {
  const cwd = join(tmpdir(), `pdf-pincer-openclaw-${process.getuid?.()}`, name);
  mkdirSync(cwd, { recursive: true, mode: 0o700 });
  writeFileSync(join(cwd, "package.json"), JSON.stringify({ private: true, ...manifest }));
  run("npm", ["install", "--no-audit", "--no-fund", "--prefer-offline"], { cwd, env: { PATH: openClawPath() } });
  return join(cwd, "node_modules");
}

/** Returns OpenClaw's entry file. Given a tarball, that takes the place of its clawpdf. */
export function installOpenClaw(tarball?: string): string {
  const dependencies = { openclaw: version };
  const modules = tarball
    ? install("overridden", { dependencies, overrides: { clawpdf: `file:${tarball}` } })
    : install("stock", { dependencies });
  return join(modules, "openclaw/openclaw.mjs");
}

/** Installs the tarball apart from OpenClaw, as a global install would be, and returns the package's folder. */
export function installApart(tarball: string): string {
  return join(install("apart", { dependencies: { "pdf-pincer": `file:${tarball}` } }), "pdf-pincer");
}
