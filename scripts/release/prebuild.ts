// Fills prebuilds/<platform>-<arch>, which is what the package ships. `npm run build` must have run.
//   prebuild.ts release   builds again with the release toolchain, and checks that the result runs elsewhere
//   prebuild.ts host      takes the development build, which is enough for a git install on this machine
import { cpSync, existsSync, mkdirSync, readdirSync, rmSync, statSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join, resolve } from "node:path";
import { root, run } from "../programs.js";
import { checkPortability } from "./portability.js";
import { releaseEnvironment } from "./toolchain.js";

const platformFolder = join("prebuilds", `${process.platform}-${process.arch}`);
const target = join(root, platformFolder);
const worker = "pdf-pincer-worker";

/** Builds in a folder of its own, because node-gyp would delete the development build. */
function buildRelease(): string {
  const stage = join(root, ".cache/release");
  rmSync(join(stage, "prebuilds"), { recursive: true, force: true });
  mkdirSync(stage, { recursive: true });
  cpSync(join(root, "binding.gyp"), join(stage, "binding.gyp"));
  // node-gyp downloads Node's headers, which this build never reads, unless it is shown some.
  const nodeDir = resolve(process.execPath, "../..");
  const env = {
    ...releaseEnvironment(),
    ...(existsSync(join(nodeDir, "include/node/common.gypi")) && { npm_config_nodedir: nodeDir }),
    CMAKE_BUILD_PARALLEL_LEVEL: String(availableParallelism()),
    GYP_DEFINES: "source_dir=../..",
  };
  const args = ["--napi", "--name", "pdf-pincer", "--target", process.versions.node];
  // prebuildify itself takes only the addon and the shared libraries.
  const copyRest = `cp -R build/Release/${worker} build/Release/tessdata ${platformFolder}`;
  run(join(root, "node_modules/.bin/prebuildify"), [...args, "--postinstall", copyRest], { cwd: stage, env });
  const built = join(stage, platformFolder);
  if (process.platform === "linux") checkPortability(built);
  return built;
}

function ship(binaries: string): void {
  rmSync(target, { recursive: true, force: true });
  cpSync(binaries, target, { recursive: true });
  cpSync(join(root, ".cache/native/licenses"), join(target, "licenses"), { recursive: true });
  cpSync(join(root, "node_modules/node-addon-api/LICENSE.md"), join(target, "licenses/node-addon-api/LICENSE.md"));
}

const modifiedMs = (path: string) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const development = join(root, "build/Release");

if (process.argv[2] === "release") {
  ship(buildRelease());
} else if (readdirSync(development).some((name) => modifiedMs(join(development, name)) > modifiedMs(target))) {
  // `npm pack` comes here just after the release build, which is newer and so stays.
  ship(development);
}
