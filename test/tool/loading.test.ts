import t from "tap";
import { root } from "../../scripts/programs.js";
import { runNode } from "../cli/run-program.js";

t.test("importing the tool and creating it loads no SDK", async (t) => {
  const hook = `export function resolve(name, context, next) {
    if (/^(@anthropic-ai|@google|openai|ajv|json5|request-filtering-agent)/.test(name)) throw new Error(name);
    return next(name, context);
  }`;
  const program = `
    import { register } from "node:module";
    register(${JSON.stringify(`data:text/javascript,${encodeURIComponent(hook)}`)});
    const { createPdfTool } = await import("pdf-pincer/tool");
    console.log(createPdfTool({ env: { OPENAI_API_KEY: "key", OPENAI_BASE_URL: "http://127.0.0.1:1" } }).name);`;
  t.match(await runNode(["--input-type=module", "-e", program], { cwd: root }), { code: 0, stdout: "pdf\n" });
});
