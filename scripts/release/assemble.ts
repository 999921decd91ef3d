// The release workflow's steps, here so that `npm run test:package` can run them too.
//   assemble.ts archive FOLDER   puts this platform's release binaries in FOLDER, as one archive
//   assemble.ts pack FOLDER      joins FOLDER's archives and the JavaScript in a tarball there, installs it and tries it
// `pack` needs only `npm ci --ignore-scripts`, and no compiler.
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { root, run } from "../programs.js";
import { tryMainJob } from "./main-job.js";

/** An archive, because a workflow's artifact loses the worker's permission to run. */
function archive(folder: string): void {
  const platform = `${process.platform}-${process.arch}`;
  mkdirSync(folder, { recursive: true });
  run("tar", ["-cf", join(folder, `${platform}.tar`), `prebuilds/${platform}`]);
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

async function pack(folder: string): Promise<void> {
  const scratch = mkdtempSync(join(tmpdir(), "pdf-pincer-release-"));
  try {
    const [stage, project] = [join(scratch, "stage"), join(scratch, "project")];
    stagePackage(folder, stage);
    const [{ filename }] = JSON.parse(run("npm", ["pack", "--json", "--pack-destination", folder], { cwd: stage }));
    const tarball = join(folder, filename);

    mkdirSync(project);
    writeFileSync(join(project, "package.json"), "{}");
    run("npm", ["install", "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline", tarball], {
      cwd: project,
    });
    await tryMainJob(project);
    console.log(tarball);
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

const [step, folder] = process.argv.slice(2);
if (step === "archive" && folder) archive(resolve(folder));
else if (step === "pack" && folder) await pack(resolve(folder));
else throw new Error("Usage: assemble.ts archive|pack FOLDER");
