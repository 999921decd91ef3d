// Prints its worker's id, starts on page.pdf when it reads a line, and prints how that ended.
import { once } from "node:events";
import { createEngine } from "pdf-pincer";
import { workerIds } from "../../lifetimes/programs/workers.mjs";

const { engineOptions, callOptions } = JSON.parse(process.argv[2]);
const engine = await createEngine({ workers: 1, ...engineOptions });
const document = await engine.open("page.pdf");
console.log(workerIds()[0]);
await once(process.stdin, "data");
process.stdin.destroy();
console.log(
  await document.extract(callOptions).then(
    () => "ok",
    (error) => error.code,
  ),
);
