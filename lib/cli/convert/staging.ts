import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import { constants } from "node:os";
import { dirname, join } from "node:path";

/** Outputs are written in a hidden folder and then moved, so none is ever seen in part. The folder ends with the program. */
export class Staging {
  readonly #folder: string;
  #count = 0;

  constructor(private readonly outputDir: string) {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
      process.once(signal, () => process.exit(128 + constants.signals[signal]));
    }
    mkdirSync(outputDir, { recursive: true });
    this.#folder = mkdtempSync(join(outputDir, ".pdf-pincer-"));
    // A write that is under way can add a file while the folder is being emptied.
    process.once("exit", () => rmSync(this.#folder, { recursive: true, force: true, maxRetries: 3 }));
  }

  /** A path that nothing else uses. */
  reserve(): string {
    return join(this.#folder, `${++this.#count}`);
  }

  /** Moves a finished file to `name` in the output folder, in place of any that is there. */
  async publish(staged: string, name: string): Promise<void> {
    const target = join(this.outputDir, name);
    await mkdir(dirname(target), { recursive: true });
    await rename(staged, target);
  }

  discard(staged: string): Promise<void> {
    return rm(staged, { force: true });
  }
}
