import { PNG } from "pngjs";

type Pixels = { width: number; height: number; rgba: Uint8Array };

const failure = (thrown: unknown) => {
  const error = thrown as Record<string, unknown>;
  const { name, code, message, requested, pageCount, limit, value } = error;
  return { class: error.constructor.name, name, code, message, requested, pageCount, limit, value };
};

/** What a call gave, in a form that two libraries can be compared by. A throw differs from a rejection. */
export async function outcome(call: () => unknown) {
  try {
    const returned = call();
    if (!(returned instanceof Promise)) return { returned };
    return await returned.then(
      (resolved) => ({ resolved }),
      (error) => ({ rejected: failure(error) }),
    );
  } catch (error) {
    return { thrown: failure(error) };
  }
}

export function decodePng(bytes: Uint8Array): Pixels {
  const { width, height, data } = PNG.sync.read(Buffer.from(bytes));
  return { width, height, rgba: data };
}

/**
 * Mean difference of two images of one size, from 0 to 255, after averaging 4 x 4 blocks of each channel.
 * Averaging forgives another way of smoothing edges, but not content that is missing, moved or recoloured.
 */
export function imageDistance({ width, height, rgba: ours }: Pixels, { rgba: theirs }: Pixels) {
  const columns = Math.ceil(width / 4);
  const blocks = new Int32Array(columns * Math.ceil(height / 4) * 4);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const block = ((y >> 2) * columns + (x >> 2)) * 4;
      for (let channel = 0; channel < 4; channel++, at++) {
        blocks[block + channel] = (blocks[block + channel] ?? 0) + (ours[at] ?? 0) - (theirs[at] ?? 0);
      }
    }
  }
  return blocks.reduce((sum, difference) => sum + Math.abs(difference), 0) / ours.length;
}
