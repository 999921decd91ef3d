// The caller reuses or gives away its memory as soon as each call has returned, without waiting for the result.
import { readFileSync } from "node:fs";
import { createEngine, encodePng, extractPdf, openPdf } from "pdf-pincer";

const changes = {
  overwrite: (bytes) => bytes.fill(0),
  detach: (bytes) => structuredClone(bytes.buffer, { transfer: [bytes.buffer] }),
};
const engine = await createEngine();
const size = { width: 1000, height: 1000 };
const pixels = () => new Uint8Array(4e6).map((_, at) => at % 251);
const png = Buffer.from(await encodePng(pixels(), size));

function thenChange(bytes, call) {
  const pending = call(bytes);
  changes[process.argv[2]](bytes);
  return pending;
}

const calls = [
  (bytes) => engine.open(bytes).then((document) => document.text()),
  (bytes) => openPdf(bytes.buffer).then((document) => document.text()),
  (bytes) => engine.extract(bytes).then(({ text }) => text),
  (bytes) => extractPdf(bytes).then(({ text }) => text),
];
const texts = await Promise.all(calls.map((call) => thenChange(new Uint8Array(readFileSync("text.pdf")), call)));
const samePng = png.equals(await thenChange(pixels(), (rgba) => encodePng(rgba, size)));
console.log(JSON.stringify({ marks: texts.map((text) => text.slice(0, 8)), samePng }));
