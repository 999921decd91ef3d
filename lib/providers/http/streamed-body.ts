import { randomUUID } from "node:crypto";
import { setImmediate } from "node:timers/promises";

// A multiple of three, so that the slices' base64 joins up; and small enough for V8 to collect while young.
const sliceBytes = 48 * 1024;

/**
 * Left to themselves, the SDKs hold each file as base64, as JSON and as bytes, and build all three without a pause.
 * So they serialise a token for each file, and the base64 is made slice by slice while the body is sent.
 */
export class StreamedBody {
  readonly #files: Uint8Array[] = [];
  readonly #token = randomUUID();

  tokenFor(bytes: Uint8Array): string {
    return `${this.#token}${this.#files.push(bytes) - 1}${this.#token}`;
  }

  expand(json: string): { length: number; chunks: AsyncGenerator<string> } {
    const pieces = json
      .split(this.#token)
      .map((piece, index) => (index % 2 ? this.#files[Number(piece)] : piece) ?? "");
    const lengths = pieces.map((piece) =>
      typeof piece === "string" ? Buffer.byteLength(piece) : 4 * Math.ceil(piece.length / 3),
    );
    return { length: lengths.reduce((sum, length) => sum + length), chunks: encode(pieces) };
  }
}

async function* encode(pieces: (string | Uint8Array)[]): AsyncGenerator<string> {
  for (const piece of pieces) {
    if (typeof piece === "string") {
      yield piece;
      continue;
    }
    const bytes = Buffer.from(piece.buffer, piece.byteOffset, piece.length);
    for (let start = 0; start < bytes.length; start += sliceBytes) {
      yield bytes.toString("base64", start, start + sliceBytes);
      // A fast socket never pushes back, so it alone would not let other work run.
      await setImmediate();
    }
  }
}
