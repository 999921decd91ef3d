import { mkdirSync, renameSync } from "node:fs";
import { join } from "node:path";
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
