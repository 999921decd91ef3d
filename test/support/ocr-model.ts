// Writes the smallest .traineddata file that has every kind of layer. Its weights are arbitrary, so it reads nothing.

const integers = (...values: number[]) => Buffer.from(Int32Array.from(values).buffer);
const sized = (text: string) => Buffer.concat([integers(text.length), Buffer.from(text)]);

function matrix(inputs: number, outputs: number): Buffer {
  const weights = Buffer.from(Array.from({ length: outputs * (inputs + 1) }, (_, at) => at * 37));
  const scales = Buffer.from(new Float64Array(outputs).fill(0.01).buffer);
  return Buffer.concat([Buffer.of(1), integers(outputs, inputs + 1), Buffer.of(0), weights, integers(outputs), scales]);
}

const layer = (type: string, outputs: number, ...body: Buffer[]) =>
  Buffer.concat([Buffer.of(0), sized(type), Buffer.of(0, 0), integers(0, 0, outputs, 0), sized(""), ...body]);
const group = (type: string, ...layers: Buffer[]) => layer(type, 0, integers(layers.length), ...layers);
const lstm = (type: string) => layer(type, 16, integers(32), ...Array(4).fill(matrix(32, 16)));

export function tinyModel(): Buffer {
  const network = group(
    "Series",
    layer("Input", 1, integers(1, 6, 0, 1, 0)),
    group("Series", layer("Convolve", 9, integers(1, 1)), layer("Tanh", 16, matrix(9, 16))),
    layer("Maxpool", 16, integers(3, 3)),
    group("XYTranspose", lstm("SummLSTM")),
    group("RTLReversed", lstm("LSTM")),
    layer("Softmax", 4, matrix(16, 4)),
  );
  const codes = [[0], [3], [3], [1], [1, 2]].map((classes) => [Buffer.of(1), integers(classes.length, ...classes)]);
  const parts = new Map([
    [17, Buffer.concat([network, sized(""), integers(0, 0, 0, 3)])],
    [21, Buffer.from("5\nNULL 0\nJoined 0\n|Broken|0|1 0\na 3\né 3\n")],
    [22, Buffer.concat([integers(codes.length), ...codes.flat()])],
  ]);
  const offsets = new BigInt64Array(24).fill(-1n);
  let offset = 4 + offsets.byteLength;
  for (const [part, bytes] of parts) {
    offsets[part] = BigInt(offset);
    offset += bytes.length;
  }
  return Buffer.concat([integers(offsets.length), Buffer.from(offsets.buffer), ...parts.values()]);
}
