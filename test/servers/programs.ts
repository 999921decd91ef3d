// Installs real model servers from conda-forge into .cache/, and runs them on loopback ports of their own.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { createCondaPrefix } from "../../scripts/build/conda.js";
import { root, run } from "../../scripts/programs.js";
import { goTemplate, languageModel, visionProjector } from "./tiny-model.js";

export type RunningServer = { url: string; stop(): Promise<void> };

const startTimeoutMs = 120_000;

function install(name: string, version: string, program: string): string {
  const prefix = join(root, ".cache", "servers", `${name}-${version}`);
  const done = join(prefix, "installed");
  if (!existsSync(done)) {
    rmSync(prefix, { recursive: true, force: true });
    createCondaPrefix(prefix, [`${name}=${version}=cpu*`]);
    writeFileSync(done, "");
  }
  return join(prefix, "bin", program);
}

/** A home folder for one server, holding the model. */
function createHome(): string {
  const home = mkdtempSync(join(tmpdir(), "pdf-pincer-server-"));
  writeFileSync(join(home, "model.gguf"), languageModel());
  writeFileSync(join(home, "projector.gguf"), visionProjector());
  return home;
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

type Launch = { program: string; args: string[]; home: string; env?: Record<string, string>; readyUrl: string };

async function launch({ program, args, home, env, readyUrl }: Launch): Promise<RunningServer> {
  const child = spawn(program, args, { cwd: home, env: { HOME: home, ...env }, stdio: ["ignore", "ignore", "pipe"] });
  let log = "";
  child.stderr.on("data", (chunk) => {
    log = `${log}${chunk}`.slice(-4000);
  });
  const exited = once(child, "exit");
  const kill = () => child.kill();
  process.once("exit", kill);
  const stop = async () => {
    process.off("exit", kill);
    kill();
    await exited;
    rmSync(home, { recursive: true, force: true });
  };
  const deadline = Date.now() + startTimeoutMs;
  while (!(await fetch(readyUrl).catch(() => undefined))?.ok) {
    if (child.exitCode !== null || child.signalCode || Date.now() > deadline) {
      await stop();
      throw new Error(`${program} did not start:\n${log}`);
    }
    await sleep(100);
  }
  return { url: new URL(readyUrl).origin, stop };
}

/** It has the models `text`, `vision` and `tools`. */
export async function startOllama(): Promise<RunningServer> {
  const program = install("ollama", "0.24.0", "ollama");
  const home = createHome();
  const env = { HOME: home, OLLAMA_HOST: `127.0.0.1:${await freePort()}`, OLLAMA_NO_CLOUD: "1" };
  const server = await launch({
    program,
    args: ["serve"],
    home,
    env,
    readyUrl: `http://${env.OLLAMA_HOST}/api/version`,
  });
  for (const name of ["text", "vision", "tools"]) {
    const lines = [
      "FROM ./model.gguf",
      name === "vision" ? "FROM ./projector.gguf" : "",
      `TEMPLATE """${goTemplate(name === "tools")}"""`,
      "PARAMETER num_thread 1",
    ];
    writeFileSync(join(home, "Modelfile"), lines.join("\n"));
    run(program, ["create", name, "-f", "Modelfile"], { cwd: home, env });
  }
  return server;
}

export async function startLlamaCpp({
  contextTokens = 4096,
  vision = false,
  tools = true,
} = {}): Promise<RunningServer> {
  const program = install("llama.cpp", "9222", "llama-server");
  const port = await freePort();
  const args = `--offline --no-webui -m model.gguf -c ${contextTokens} -t 1 --host 127.0.0.1 --port ${port}`.split(" ");
  if (!tools) args.push("--chat-template", "chatml");
  if (vision) args.push("--mmproj", "projector.gguf");
  return launch({ program, args, home: createHome(), readyUrl: `http://127.0.0.1:${port}/health` });
}
