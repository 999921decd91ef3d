// Starts more calls than the process may have descriptors, and prints how they ended.
import { closeSync, openSync, readFileSync } from "node:fs";
import { createEngine } from "pdf-pincer";

const engine = await createEngine({ workers: 2 });
const input = process.argv[2] === "bytes" ? readFileSync("one.pdf") : "one.pdf";
const calls = Array.from({ length: 400 }, () =>
  engine.extract(input).then(
    () => "ok",
    (error) => error.code,
  ),
);
closeSync(openSync("one.pdf"));
console.log(JSON.stringify([...new Set(await Promise.all(calls))].sort()));
