import { existsSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createCondaPrefix } from "../build/conda.js";
import { root } from "../programs.js";

/** The folder of programs from these packages, which are installed once. */
export function condaPrograms(...packages: string[]): string {
  const prefix = join(root, ".cache/conda", packages.join("+").replaceAll("=", "-"));
  const finished = join(prefix, "finished");
  if (!existsSync(finished)) {
    rmSync(prefix, { recursive: true, force: true });
    createCondaPrefix(prefix, packages);
    writeFileSync(finished, "");
  }
  return join(prefix, "bin");
}

/** OpenClaw needs 24.16 or later. */
const nodeVersions = { 20: "20.20", 24: "24.16" };

/** A folder with that Node's `node` and `npm`: the running one's, if it is the same version. */
export function nodeFolder(major: keyof typeof nodeVersions): string {
  const version = nodeVersions[major];
  return process.versions.node.startsWith(`${version}.`)
    ? dirname(process.execPath)
    : condaPrograms(`nodejs=${version}`);
}

/** The variables that make CMake build for old Linux x64 systems too. */
export function releaseEnvironment(): Record<string, string> {
  const programs = condaPrograms("gxx_linux-64=14", "sysroot_linux-64=2.28");
  // conda's own specs would write its folder into the binaries' search path. The linker still needs that folder, to
  // check PDFium's references to libgcc_s.
  return {
    // By name, because gyp splits this at any space in a path.
    CXX: "x86_64-conda-linux-gnu-g++",
    PATH: `${process.env.PATH}:${programs}`,
    LDFLAGS: `-s -specs=builtin.specs "-Wl,-rpath-link,${programs}/../lib"`,
  };
}
