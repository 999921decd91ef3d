// Brings a checkout up to date: packages, native libraries, the addon and dist/. Each step is skipped when fresh.
// Plain JavaScript, because it runs before anything is installed. Its output goes to stderr, to keep stdout clean.
import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));

/** @param {string} command @param {string[]} args */
function run(command, ...args) {
  const { status, error } = spawnSync(command, args, { cwd: root, stdio: ["ignore", 2, 2] });
  if (status === 0) return;
  console.error(`Set-up failed at: ${command} ${args.join(" ")}${error ? ` (${error.message})` : ""}`);
  process.exit(status ?? 1);
}

/** @param {string[]} args */
const node = (...args) => run(process.execPath, ...args);

/** @param {string} path */
const modifiedMs = (path) => statSync(root + path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (modifiedMs("node_modules/.package-lock.json") <= modifiedMs("package-lock.json") - 1000) {
  run("npm", "ci", "--ignore-scripts", "--include=dev", "--no-dry-run", "--no-json");
}
node("--import", "tsx", "scripts/build/native-dependencies.ts");
node("node_modules/cmake-js/bin/cmake-js", "build", "--log-level", "error", "--parallel", `${availableParallelism()}`);
node("node_modules/typescript/bin/tsc", "-p", "tsconfig.build.json");
node("--import", "tsx", "scripts/build/bundle.ts");
