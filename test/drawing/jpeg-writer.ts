import { packBits } from "./fax-writer.js";

const pair = (value: number) => [value >> 8, value & 255];
export const segment = (marker: number, ...body: number[]) => [0xff, marker, ...pair(body.length + 2), ...body];

/** Its size in four bits, which both tables below take as the code, and then the value itself. */
function codeValue(value: number): string {
  const size = value === 0 ? 0 : Math.abs(value).toString(2).length;
  const digits = size === 0 ? "" : (value < 0 ? value + 2 ** size - 1 : value).toString(2).padStart(size, "0");
  return size.toString(2).padStart(4, "0") + digits;
}

/** A baseline JPEG of blocks that each have a level and a slope of their own. `markers` come before its tables. */
export function writeJpeg(width: number, height: number, components: number, markers: number[] = []): Buffer {
  const ids = Array.from({ length: components }, (_, index) => index + 1);
  const levels = ids.map(() => 0);
  let bits = "";
  for (let block = 0; block < Math.ceil(width / 8) * Math.ceil(height / 8); block++) {
    for (const id of ids) {
      const level = ((block * (7 + id * 4)) % 120) - 60;
      bits += codeValue(level - (levels[id - 1] as number)) + codeValue((block % 9) + 1) + codeValue(0);
      levels[id - 1] = level;
    }
  }
  const sizes = Array.from({ length: 11 }, (_, size) => size);
  const table = [0, 0, 0, sizes.length, ...Array<number>(12).fill(0), ...sizes];
  const header = [
    ...[0xff, 0xd8, ...markers],
    ...segment(0xdb, 0, ...Array<number>(64).fill(12)),
    ...segment(0xc0, 8, ...pair(height), ...pair(width), components, ...ids.flatMap((id) => [id, 0x11, 0])),
    ...segment(0xc4, 0x00, ...table, 0x10, ...table),
    ...segment(0xda, components, ...ids.flatMap((id) => [id, 0]), 0, 63, 0),
  ];
  const scan = [...packBits(bits)].flatMap((byte) => (byte === 0xff ? [0xff, 0] : byte));
  return Buffer.from([...header, ...scan, 0xff, 0xd9]);
}
