import { closeSync, createWriteStream, mkdirSync, mkdtempSync, openSync, rmSync } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import { constants } from "node:os";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { setTimeout } from "node:timers/promises";

/** Text gathers up to this size while the last of it is being written. */
const bufferBytes = 2 ** 20;
/** Windows moves no file that is open, nor replaces one, and a virus scanner opens each new file for a moment. */
const renamePausesMs = process.platform === "win32" ? [20, 80, 300, 600] : [];
const inUseCodes = new Set<unknown>(["EPERM", "EBUSY", "EACCES"]);

/** Outputs are written in a hidden folder and then moved, so none is ever seen in part. The folder ends with the program. */
export class Staging {
  readonly #folder: string;
  readonly #descriptors = new Set<number>();
  #count = 0;

  constructor(private readonly outputDir: string) {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"] as const) {
      process.once(signal, () => process.exit(128 + constants.signals[signal]));
    }
    mkdirSync(outputDir, { recursive: true });
    this.#folder = mkdtempSync(join(outputDir, ".pdf-pincer-"));
    process.once("exit", () => this.#remove());
  }

  /** Gives the staged file's path. If `content` fails, no file is left. */
  async write(content: AsyncIterable<string> | Iterable<Uint8Array>): Promise<string> {
    const staged = join(this.#folder, `${++this.#count}`);
    const fd = openSync(staged, "w");
    this.#descriptors.add(fd);
    const file = createWriteStream(staged, { fd, highWaterMark: bufferBytes });
    try {
      await pipeline(content, file);
      return staged;
    } catch (error) {
      await this.discard(staged);
      throw error;
    } finally {
      this.#descriptors.delete(fd);
    }
  }

  /** Moves a finished file to `name` in the output folder, in place of any that is there. */
  async publish(staged: string, name: string): Promise<void> {
    const target = join(this.outputDir, name);
    await mkdir(dirname(target), { recursive: true });
    for (let tries = 0; ; tries++) {
      const cause: NodeJS.ErrnoException | undefined = await rename(staged, target).catch((error) => error);
      if (!cause) return;
      const mayBeInUse = renamePausesMs.length > 0 && inUseCodes.has(cause.code);
      if (!mayBeInUse || tries === renamePausesMs.length) {
        const reason = mayBeInUse ? "it is read-only, or another program has it open" : cause.message.split(",")[0];
        throw new Error(`Cannot write ${target}: ${reason}`, { cause });
      }
      await setTimeout(renamePausesMs[tries]);
    }
  }

  discard(staged: string): Promise<void> {
    return rm(staged, { force: true });
  }

  #remove(): void {
    // Windows keeps a deleted file, and so its folder, until the file is closed.
    for (const descriptor of this.#descriptors) {
      try {
        closeSync(descriptor);
      } catch {
        // Its stream has just closed it.
      }
    }
    rmSync(this.#folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
