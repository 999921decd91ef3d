// A .traineddata file is a count, a table of offsets (-1 for a part that is absent), and its parts.

/** The network, its characters and their codes, as in native/ocr/network/model.cc. Word lists are most of the rest. */
const neededParts = [17, 21, 22];
const maxParts = 64;
const offsetAt = (part: number) => 4 + 8 * part;

/** The same model with only the parts that OCR uses. Undefined if it has no network, and unchanged if it is damaged. */
export function stripModel(file: Buffer): Buffer | undefined {
  const count = file.length < 4 ? 0 : file.readUInt32LE(0);
  if (count === 0 || count > maxParts || file.length < offsetAt(count)) return file;
  const offsets = Array.from({ length: count }, (_, part) => Number(file.readBigInt64LE(offsetAt(part))));
  const table = Buffer.alloc(offsetAt(count), 0xff);
  table.writeUInt32LE(count);
  const kept = [table];
  let length = table.length;
  for (const part of neededParts) {
    const start = offsets[part] ?? -1;
    if (start < 0) return undefined;
    const bytes = file.subarray(start, Math.min(...offsets.filter((offset) => offset > start)));
    table.writeBigInt64LE(BigInt(length), offsetAt(part));
    kept.push(bytes as Buffer<ArrayBuffer>);
    length += bytes.length;
  }
  return Buffer.concat(kept);
}
