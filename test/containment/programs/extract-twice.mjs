// Prints what two calls in a row gave, and the engine's figures. Its argument is further engine options.
import { createEngine } from "pdf-pincer";

const engine = await createEngine({ workers: 2, ...JSON.parse(process.argv[2] ?? "{}") });
const attempt = () =>
  engine.extract("one.pdf").then(
    ({ text }) => ({ text }),
    (error) => ({ code: error.code, message: error.describe() }),
  );
console.log(JSON.stringify({ outcomes: [await attempt(), await attempt()], ...engine.stats() }));
