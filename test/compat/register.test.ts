import { pathToFileURL } from "node:url";
import * as clawpdf from "clawpdf";
import { PDFIUM_RELEASE } from "pdf-pincer";
import t from "tap";
import { root } from "../../scripts/programs.js";
import { runNode } from "../cli/run-program.js";

const cwd = t.testdir({
  "program.mjs": `
    import { isMainThread, Worker } from "node:worker_threads";
    import { PDFIUM_RELEASE } from "clawpdf";
    console.log(PDFIUM_RELEASE, import.meta.resolve("clawpdf/adapters").includes("node_modules/clawpdf"));
    if (isMainThread) new Worker(new URL(import.meta.url), { execArgv: [] });`,
});

const plain = await runNode(["program.mjs"], { cwd });
t.equal(plain.stdout, `${clawpdf.PDFIUM_RELEASE} true\n`.repeat(2), "without the hook, clawpdf is itself");

const hooked = await runNode(["program.mjs"], {
  cwd,
  env: { NODE_OPTIONS: `--import=${pathToFileURL(root)}dist/register.js` },
});
t.equal(hooked.stdout, `${PDFIUM_RELEASE} false\n`.repeat(2), "with it, both threads get pdf-pincer");
t.equal(hooked.stderr, "");
