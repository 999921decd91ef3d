// Makes a first call of each kind while the process has no descriptors, and a second once it has them again.
import { closeSync, openSync } from "node:fs";
import { extractPdf } from "pdf-pincer";
import { createPdfReadTool } from "pdf-pincer/tool";

const [path = "", url = ""] = process.argv.slice(2);
const tool = createPdfReadTool({ allowPrivateNetwork: true, env: {} });
const calls = [path, url].flatMap((pdf) => [() => extractPdf(pdf), () => tool.execute({ pdf })]);
const outcomes = async () => (await Promise.allSettled(calls.map((call) => call()))).map(({ status }) => status);

const held = [];
try {
  for (;;) held.push(openSync("/dev/null", "r"));
} catch {
  // That was the last one.
}
const during = await outcomes();
for (const descriptor of held) closeSync(descriptor);
console.log(JSON.stringify({ during, after: await outcomes() }));
