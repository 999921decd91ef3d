// The release workflow's steps, here so that the tests can run them too. They need only `npm ci --ignore-scripts`.
//   sources FOLDER                  gathers what cross builds need, on Debian or Ubuntu
//   build FOLDER PLATFORM SOURCES   builds a platform of platforms.ts, and puts its binaries in FOLDER as one archive
//   archive FOLDER                  does the same with the binaries that `npm pack` made for this machine
//   pack FOLDER                     joins FOLDER's archives and the JavaScript in one tarball there
//   try FOLDER                      installs FOLDER's tarball, and puts it through its trial on this machine
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { hostTarget, tryPackage } from "../../test/platforms/trial.js";
import { root } from "../programs.js";
import { crossBuild } from "./cross-build.js";
import { hostPlatform, isCrossPlatform } from "./platforms.js";
import { gatherSources } from "./sources.js";
import { archiveBinaries, installTarball, packArchives } from "./tarball.js";

const [step, path, platform = "", sources] = process.argv.slice(2);
const folder = path && resolve(path);

if (folder && step === "sources") {
  gatherSources(folder);
} else if (folder && step === "build" && isCrossPlatform(platform) && sources) {
  const built = join(root, ".cache/cross", platform);
  await crossBuild(platform, { sources: resolve(sources), folder: built });
  archiveBinaries(built, platform, folder);
} else if (folder && step === "archive") {
  archiveBinaries(root, hostPlatform, folder);
} else if (folder && step === "pack") {
  console.log(packArchives(folder));
} else if (folder && step === "try") {
  const project = mkdtempSync(join(tmpdir(), "pdf-pincer-trial-"));
  installTarball(folder, project);
  console.log((await tryPackage(project, hostTarget)).join("\n"));
  rmSync(project, { recursive: true, maxRetries: 5 });
} else {
  throw new Error("Usage: npm run release -- sources|archive|pack|try FOLDER, or build FOLDER PLATFORM SOURCES");
}
