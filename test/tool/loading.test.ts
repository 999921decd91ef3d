import t from "tap";
import { runWithout } from "../cli/run-program.js";

const heavy = ["@anthropic-ai", "@google", "openai", "ajv", "json5", "request-filtering-agent"];

t.test("importing the tool and creating it loads no SDK", async (t) => {
  const program = `
    const { createPdfTool, loadConfig } = await import("pdf-pincer/tool");
    console.log(createPdfTool({ env: { OPENAI_API_KEY: "key", OPENAI_BASE_URL: "http://127.0.0.1:1" } }).name);`;
  t.match(await runWithout(heavy, program), { code: 0, stdout: "pdf\n" });
  const control = await runWithout(heavy, `${program} await loadConfig("package.json");`);
  t.match(control, { code: 1, stderr: "json5" }, "a package that is loaded is noticed");
});
