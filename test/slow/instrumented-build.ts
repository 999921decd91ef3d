import { availableParallelism } from "node:os";
import { root, run } from "../../scripts/programs.js";

/** Builds with `-fsanitize=<sanitizers>` in a folder of its own, and returns it. It holds a `build` as the root does. */
export function buildInstrumented(sanitizers: string, target = "all", env: NodeJS.ProcessEnv = {}): string {
  const folder = `${root}.cache/sanitize/${sanitizers.replaceAll(",", "-")}`;
  console.log(`Building with ${sanitizers}`);
  const cmakeJs = ["node_modules/cmake-js/bin/cmake-js", "build", "--out", `${folder}/build`, "--target", target];
  const flags = [`--CDPINCER_SANITIZE=${sanitizers}`, "--CDCMAKE_CXX_FLAGS_RELEASE=-O1"];
  run(process.execPath, [...cmakeJs, ...flags, "--parallel", `${availableParallelism()}`], { env });
  return folder;
}
