// Writes GGUF version 3, the file format of llama.cpp's and Ollama's models.

/** `float` and `floats` mark numbers that are not whole by type. A bare number is unsigned, and a list's are signed. */
export type Value = string | number | boolean | { float: number } | { floats: number[] } | string[] | number[];

/** `shape` lists the dimension that varies fastest first. With no `values` it is all zeros. */
export type Tensor = { shape: number[]; values?: Float32Array; isHalf?: boolean };

const types = { uint32: 4, int32: 5, float32: 6, bool: 7, string: 8, array: 9 };
const alignmentBytes = 32;

const bytesOf = (view: ArrayBufferView) => Buffer.from(view.buffer);
const uint32 = (value: number) => bytesOf(Uint32Array.of(value));
const uint64 = (value: number) => bytesOf(BigUint64Array.of(BigInt(value)));
const string = (text: string) => Buffer.concat([uint64(Buffer.byteLength(text)), Buffer.from(text)]);
const aligned = (bytes: Buffer) => Buffer.concat([bytes], Math.ceil(bytes.length / alignmentBytes) * alignmentBytes);
const array = (type: number, length: number, items: Buffer[]) => [
  uint32(types.array),
  uint32(type),
  uint64(length),
  ...items,
];

function typed(value: Value): Buffer[] {
  if (typeof value === "string") return [uint32(types.string), string(value)];
  if (typeof value === "number") return [uint32(types.uint32), uint32(value)];
  if (typeof value === "boolean") return [uint32(types.bool), Buffer.of(Number(value))];
  if ("float" in value) return [uint32(types.float32), bytesOf(Float32Array.of(value.float))];
  if ("floats" in value) return array(types.float32, value.floats.length, [bytesOf(Float32Array.from(value.floats))]);
  return value.every((item) => typeof item === "string")
    ? array(types.string, value.length, value.map(string))
    : array(types.int32, value.length, [bytesOf(Int32Array.from(value))]);
}

export function writeGguf(metadata: Record<string, Value>, tensors: Record<string, Tensor>): Buffer {
  const head = [Buffer.from("GGUF"), uint32(3), ...[tensors, metadata].map((all) => uint64(Object.keys(all).length))];
  for (const [key, value] of Object.entries(metadata)) head.push(string(key), ...typed(value));
  const data: Buffer[] = [];
  let offset = 0;
  for (const [name, { shape, values, isHalf = false }] of Object.entries(tensors)) {
    head.push(string(name), uint32(shape.length), ...shape.map(uint64), uint32(Number(isHalf)), uint64(offset));
    const count = shape.reduce((product, size) => product * size);
    const bytes = aligned(values ? bytesOf(values) : Buffer.alloc(count * (isHalf ? 2 : 4)));
    data.push(bytes);
    offset += bytes.length;
  }
  return Buffer.concat([aligned(Buffer.concat(head)), ...data]);
}
