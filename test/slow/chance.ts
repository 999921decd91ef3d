import { createHash } from "node:crypto";

/** The same choices for the same seed, on any machine. */
export class Chance {
  #drawn = 0;

  constructor(private readonly seed: string) {}

  below(limit: number): number {
    return (
      createHash("sha256")
        .update(`${this.seed}:${this.#drawn++}`)
        .digest()
        .readUInt32LE() % limit
    );
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.below(choices.length)] as T;
  }
}
