// Copied beside an installed pdf-pincer. It reaches every entry point, the addon, the worker and each shared library.
import { createEngine, encodePng } from "pdf-pincer";
import { toDataUrls } from "pdf-pincer/adapters";
import { createPdfTool } from "pdf-pincer/tool";

async function main() {
  const engine = await createEngine();
  const result = await engine.extract(process.argv[2], { mode: "both", pages: [1] });
  const encoded = await encodePng(new Uint8Array(4), { width: 1, height: 1 });
  const images = toDataUrls(result).map((url) => url.slice(0, 27));
  const tool = createPdfTool({ env: {} });
  console.log(JSON.stringify({ mark: result.text.slice(0, 8), images, encoded: encoded.length > 0, tool }));
}

// No top-level await, because this is also bundled as CommonJS.
main();
