// Fills prebuilds/, which is what the package ships, for this machine. `npm run build` must have run.
//   prebuild.ts release   on Linux x64, builds again with the release toolchain, and checks that the result runs elsewhere
//   prebuild.ts host      takes the development build, which is enough for a git install on this machine
import { cpSync, existsSync, mkdirSync, readdirSync, rmSync, statSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join, resolve } from "node:path";
import { root, run } from "../programs.js";
import { fillPrebuilds, hostPlatform, layoutOf } from "./platforms.js";
import { checkPortability } from "./portability.js";
import { releaseEnvironment } from "./toolchain.js";

const platformFolder = join("prebuilds", `${process.platform}-${process.arch}`);
const prebuilds = join(root, "prebuilds");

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
  const copyRest = `cp build/Release/pdf-pincer-worker ${platformFolder}`;
  run(join(root, "node_modules/.bin/prebuildify"), [...args, "--postinstall", copyRest], { cwd: stage, env });
  const built = join(stage, platformFolder);
  checkPortability(built);
  return built;
}

const ship = (binaries: string) => fillPrebuilds(prebuilds, hostPlatform, binaries, join(root, ".cache/native"));
const modifiedMs = (path: string) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const development = join(root, "build/Release");
const shippedMs = modifiedMs(join(prebuilds, layoutOf(hostPlatform).addon));

if (process.argv[2] === "release" && hostPlatform === "linux-x64-glibc") {
  ship(buildRelease());
} else if (readdirSync(development).some((name) => modifiedMs(join(development, name)) > shippedMs)) {
  // `npm pack` comes here just after the release build, which is newer and so stays.
  ship(development);
}
