// The cross builds that are tried here. Run as a program it only compiles them, which .ci/run does beside other checks.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { crossBuild } from "../../scripts/release/cross-build.js";
import { gatherSources } from "../../scripts/release/sources.js";
import { condaPrograms } from "../../scripts/release/toolchain.js";
import { cache, servePdfiumReleases } from "./stand-ins.js";

export const platforms = ["win32-x64", "linux-arm64-glibc", "linux-x64-musl", "darwin-arm64"] as const;

/** Each platform's folder in the cache then holds its prebuilds/. */
export async function buildPlatforms(): Promise<void> {
  process.env.PATH += delimiter + condaPrograms("zig=0.15.2");
  process.env.ZIG_GLOBAL_CACHE_DIR = join(cache, "zig");
  const sources = join(cache, "sources");
  if (!existsSync(join(sources, "dependencies/licenses/tesseract"))) gatherSources(sources);
  const releases = await servePdfiumReleases();
  try {
    for (const platform of platforms) {
      await crossBuild(platform, { sources, folder: join(cache, platform), pdfiumReleases: releases.url });
    }
  } finally {
    releases.close();
  }
}

if (process.argv[1] === import.meta.filename) await buildPlatforms();
