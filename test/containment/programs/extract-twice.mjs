// Prints what two calls in a row gave, and the engine's figures.
import { createEngine } from "pdf-pincer";

const engine = await createEngine({ workers: 2 });
const attempt = () =>
  engine.extract("one.pdf").then(
    ({ text }) => ({ text }),
    (error) => ({ code: error.code, message: error.describe() }),
  );
console.log(JSON.stringify({ outcomes: [await attempt(), await attempt()], ...engine.stats() }));
