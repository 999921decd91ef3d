// Builds one platform's binaries on any machine that has Zig, CMake and Ninja on its PATH, and NASM for x64.
import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fetchPdfiumRelease } from "../build/pdfium-release.js";
import { root, run } from "../programs.js";
import { type CrossPlatform, crossPlatforms, fillPrebuilds } from "./platforms.js";

export type CrossBuild = {
  /** What gatherSources() filled. */
  sources: string;
  /** Keeps what is compiled, for the next time. The result is its prebuilds/. */
  folder: string;
  /** The base URL of PDFium's releases. */
  pdfiumReleases?: string;
};

/** Zig links these into every binary. */
const runtimeLicences = ["libcxx/LICENSE.TXT", "libc/mingw/COPYING"];

function cmake(source: string, build: string, target: string, settings: Record<string, string>): void {
  const all = { CMAKE_TOOLCHAIN_FILE: join(root, "cmake/zig.cmake"), CMAKE_BUILD_TYPE: "Release", ...settings };
  // CMake reads a backslash as an escape.
  const options = Object.entries(all).map(([name, value]) => `-D${name}=${value.replaceAll("\\", "/")}`);
  run("cmake", ["-S", source, "-B", build, "-G", "Ninja", `-DPINCER_TARGET=${target}`, ...options]);
  run("cmake", ["--build", build]);
}

export async function crossBuild(platform: CrossPlatform, options: CrossBuild): Promise<void> {
  const { zig, pdfium } = crossPlatforms[platform];
  const { sources, folder } = options;
  const dependencies = join(folder, "dependencies");
  cpSync(join(sources, "dependencies"), dependencies, { recursive: true, preserveTimestamps: true });
  await fetchPdfiumRelease(pdfium, dependencies, options.pdfiumReleases);
  const zigLibraries = JSON.parse(/\.lib_dir = (".*")/.exec(run("zig", ["env"]))?.[1] ?? "");
  for (const file of runtimeLicences) cpSync(join(zigLibraries, file), join(dependencies, "licenses/zig", file));

  const libraries = join(folder, "libraries");
  cmake("cmake/libraries", libraries, zig, { PINCER_SOURCES: sources, CMAKE_INSTALL_PREFIX: dependencies });
  run("cmake", ["--install", libraries]);
  const headers = ["node-api-headers/include", "node-addon-api"].map((name) => join(root, "node_modules", name));
  cmake(".", join(folder, "build"), zig, {
    PINCER_DEPENDENCIES: dependencies,
    CMAKE_JS_INC: headers.join(";"),
  });

  rmSync(join(folder, "prebuilds"), { recursive: true, force: true });
  fillPrebuilds(join(folder, "prebuilds"), platform, join(folder, "build/Release"), dependencies);
}
