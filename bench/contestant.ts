import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { type Round, replyDescriptor } from "./runner/protocol.js";

export type Launch = { command: string; args: string[]; env: NodeJS.ProcessEnv; timeoutMs: number };

/** One engine's process, which is idle between its rounds. */
export class Contestant {
  readonly #child: ChildProcess;
  readonly #replies: AsyncIterator<string>;
  readonly #ended: Promise<string>;
  #complaints = "";

  constructor(readonly launch: Launch) {
    const child = spawn(launch.command, launch.args, { env: launch.env, stdio: ["pipe", "ignore", "pipe", "pipe"] });
    this.#child = child;
    this.#replies = createInterface(child.stdio[replyDescriptor] as Readable)[Symbol.asyncIterator]();
    this.#ended = once(child, "exit").then(([status, signal]) => `its process ended with ${signal ?? status}`, String);
    // A process that has ended is reported when its reply is missed.
    child.stdin?.on("error", () => {});
    child.stderr?.on("data", (chunk) => {
      this.#complaints = (this.#complaints + chunk).slice(-4000);
    });
  }

  get pid(): number {
    return this.#child.pid ?? 0;
  }

  /** The first reply says that the engine is loaded. */
  async reply(): Promise<Round> {
    const { timeoutMs } = this.launch;
    let timer: NodeJS.Timeout | undefined;
    const late = new Promise<never>((_, reject) => {
      timer = setTimeout(reject, timeoutMs, new Error(`no reply within ${Math.round(timeoutMs / 1000)} s`));
    });
    const { done, value } = await Promise.race([this.#replies.next(), late]).finally(() => clearTimeout(timer));
    if (!done) return JSON.parse(value);
    const ending = await this.#ended;
    throw new Error([ending, this.#complaints.match(/^.*(Error|failed).*$/m)?.[0]].filter(Boolean).join(": "));
  }

  round(outputFolder = ""): Promise<Round> {
    this.#child.stdin?.write(`${outputFolder}\n`);
    return this.reply();
  }

  async stop(): Promise<void> {
    this.#child.kill("SIGKILL");
    await this.#ended;
  }
}
