import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { root, run } from "../programs.js";

/** Runs `npm pack`, and names the tarball after its content, so that no installer takes it for an earlier one. */
export function packTarball(): string {
  const folder = join(root, ".cache/tarballs");
  mkdirSync(folder, { recursive: true });
  const [{ filename, shasum }] = JSON.parse(run("npm", ["pack", "--json", "--pack-destination", folder]));
  const tarball = join(folder, `${shasum}.tgz`);
  renameSync(join(folder, filename), tarball);
  return tarball;
}

/** Archives the prebuilds/ of `parent`, because a workflow's artifact loses the worker's permission to run. */
export function archiveBinaries(parent: string, platform: string, folder: string): void {
  mkdirSync(folder, { recursive: true });
  run("tar", ["-cf", join(folder, `${platform}.tar`), "prebuilds"], { cwd: parent });
}

/** Away from the checkout and its scripts, since npm 10 runs `prepare` even under --ignore-scripts. */
function stagePackage(folder: string, stage: string): void {
  const archives = readdirSync(folder).filter((name) => name.endsWith(".tar"));
  if (archives.length === 0) throw new Error(`${folder} holds no archive of binaries`);
  run(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "tsconfig.build.json"]);
  run(process.execPath, ["--import", "tsx", "scripts/build/bundle.ts"]);

  const { scripts: _, ...manifest } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  for (const name of [...manifest.files, "README.md", "LICENSE"]) {
    const source = join(root, name);
    if (name !== "prebuilds" && existsSync(source)) cpSync(source, join(stage, name), { recursive: true });
  }
  writeFileSync(join(stage, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
  for (const name of archives) run("tar", ["-xf", join(folder, name)], { cwd: stage });
}

/** Joins the folder's archives and the JavaScript in a tarball there, and returns its path. */
export function packArchives(folder: string): string {
  const stage = mkdtempSync(join(tmpdir(), "pdf-pincer-release-"));
  try {
    stagePackage(folder, stage);
    const [{ filename }] = JSON.parse(run("npm", ["pack", "--json", "--pack-destination", folder], { cwd: stage }));
    return join(folder, filename);
  } finally {
    rmSync(stage, { recursive: true });
  }
}

/** Makes `project` one that depends on the tarball in `folder`. */
export function installTarball(folder: string, project: string): void {
  const tarball = readdirSync(folder).find((name) => name.endsWith(".tgz"));
  if (!tarball) throw new Error(`${folder} holds no tarball`);
  mkdirSync(project, { recursive: true });
  writeFileSync(join(project, "package.json"), "{}");
  const args = ["install", "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline", join(folder, tarball)];
  // On Windows, `npm` is a script that only a shell can start.
  const program = join(dirname(process.execPath), "node_modules/npm/bin/npm-cli.js");
  if (process.platform === "win32") run(process.execPath, [program, ...args], { cwd: project });
  else run("npm", args, { cwd: project });
}
