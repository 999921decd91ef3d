import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { withoutLoaders } from "../../../scripts/programs.js";
import { openClawPath } from "./install.js";
import { type ChatRequest, type ContentPart, startMockModel, type ToolCall } from "./mock-model.js";

export type Turn = {
  /** From `installOpenClaw`. */
  openclaw: string;
  /** The workspace's files, by name. */
  files: Record<string, Uint8Array>;
  /** What the agent's model calls, in order. */
  calls: ToolCall[];
  /** Replaces top-level sections of the configuration, such as `tools` and `plugins`. */
  config?: Record<string, unknown>;
  env?: Record<string, string>;
  /** OpenClaw commands to run first with the same state, such as `["plugins", "install", folder]`. */
  before?: string[][];
  /** Runs alongside the turn. The signal is aborted when OpenClaw ends. */
  during?: (pid: number, signal: AbortSignal) => Promise<void>;
};

export type TurnResult = {
  answer: string;
  /** What the agent's model was told for each call. */
  toolResults: string[];
  /** The content of each request to the PDF model. */
  pdfRequests: ContentPart[][];
};

/** Everything that would reach beyond the machine is off. */
function configuration(home: string, baseUrl: string) {
  const model = (id: string, input: string[]) => ({ id, name: id, input, contextWindow: 400_000, maxTokens: 8192 });
  const models = [model("driver", ["text"]), model("vision", ["text", "image"])];
  const mock = { baseUrl, apiKey: "unused", api: "openai-completions", models };
  const choices = { model: { primary: "mock/driver" }, pdfModel: { primary: "mock/vision" } };
  return {
    update: { checkOnStart: false },
    telemetry: { enabled: false },
    discovery: { mdns: { mode: "off" } },
    cron: { enabled: false },
    logging: { file: join(home, "openclaw.log") },
    models: { mode: "replace", catalogRefresh: { enabled: false }, providers: { mock } },
    agents: { defaults: { workspace: join(home, "workspace"), skipBootstrap: true, ...choices } },
    tools: { allow: ["pdf"], toolSearch: false },
    plugins: { allow: ["document-extract"], slots: { memory: "none" } },
  };
}

function environment(home: string) {
  return {
    PATH: openClawPath(),
    HOME: home,
    TMPDIR: join(home, "tmp"),
    OPENCLAW_STATE_DIR: join(home, "state"),
    OPENCLAW_CONFIG_PATH: join(home, "state/openclaw.json"),
    OPENCLAW_NO_AUTO_UPDATE: "1",
    OPENCLAW_DISABLE_BONJOUR: "1",
    OPENCLAW_SKIP_CHANNELS: "1",
    OPENCLAW_NO_RESPAWN: "1",
    OPENCLAW_EXEC_SHELL_SNAPSHOT: "0",
    DO_NOT_TRACK: "1",
  };
}

const partsOf = ({ content }: ChatRequest["messages"][number]): ContentPart[] =>
  typeof content === "string" ? [{ type: "text", text: content }] : content;

export const textOf = (parts: ContentPart[]) => parts.flatMap(({ text }) => text ?? []).join("\n");

function summarize(stdout: string, requests: ChatRequest[]): TurnResult {
  const conversation = requests.findLast(({ model }) => model === "driver")?.messages ?? [];
  return {
    answer: JSON.parse(stdout).payloads[0].text,
    toolResults: conversation.filter(({ role }) => role === "tool").map((message) => textOf(partsOf(message))),
    pdfRequests: requests.filter(({ model }) => model !== "driver").map(({ messages }) => messages.flatMap(partsOf)),
  };
}

/** One turn of real OpenClaw's agent, in an empty home, against a loopback model. Rejects unless it exits with 0. */
export async function runAgentTurn({
  openclaw,
  files,
  calls,
  config,
  env,
  before = [],
  during,
}: Turn): Promise<TurnResult> {
  const home = mkdtempSync(join(tmpdir(), "pdf-pincer-turn-"));
  const model = await startMockModel(calls);
  try {
    for (const folder of ["state", "tmp", "workspace"]) mkdirSync(join(home, folder));
    for (const [name, bytes] of Object.entries(files)) {
      mkdirSync(dirname(join(home, "workspace", name)), { recursive: true });
      writeFileSync(join(home, "workspace", name), bytes);
    }
    writeFileSync(
      join(home, "state/openclaw.json"),
      JSON.stringify({ ...configuration(home, model.baseUrl), ...config }),
    );
    const options = { cwd: home, env: { ...environment(home), ...env }, timeout: 300_000 };
    const start = (args: string[]) =>
      promisify(execFile)(...withoutLoaders("node", [openclaw, ...args], env?.NODE_OPTIONS), options);
    for (const args of before) await start(args);

    const turn = start(["agent", "--local", "--session-id", "test", "--message", "go", "--json"]);
    const ended = new AbortController();
    const { pid } = turn.child;
    const [{ stdout }] = await Promise.all([turn.finally(() => ended.abort()), pid && during?.(pid, ended.signal)]);
    return summarize(stdout, model.requests);
  } finally {
    model.close();
    rmSync(home, { recursive: true, force: true });
  }
}
