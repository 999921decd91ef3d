import { spawnSync } from "node:child_process";

const clients = ["micromamba", "mamba", "conda"];

export function findCondaClient(): string | undefined {
  return clients.find((client) => spawnSync(client, ["--version"]).status === 0);
}

/** Installs packages from conda-forge alone into a new `prefix`. */
export function createCondaPrefix(prefix: string, packages: readonly string[], flags: readonly string[] = []): void {
  const client = findCondaClient();
  if (!client) throw new Error(`Installing ${packages.join(", ")} needs one of ${clients.join(", ")} on the PATH`);
  const args = ["create", "-y", "-q", "-p", prefix, "--override-channels", "-c", "conda-forge", ...flags, ...packages];
  const { status } = spawnSync(client, args, { stdio: ["ignore", 2, 2] });
  if (status !== 0) throw new Error(`${client} could not install ${packages.join(", ")}`);
}
