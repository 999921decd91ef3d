// Every `js` block of the docs is a whole program, and every link between the pages leads somewhere.
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import t from "tap";
import { root } from "../../scripts/programs.js";
import { runNode } from "../cli/run-program.js";
import { scanPage, textPage } from "../support/documents.js";
import { startModelServer } from "../support/model-server.js";
import { PdfWriter } from "../support/pdf-writer.js";
import { photograph } from "../support/scans.js";

const pages = [
  "README.md",
  ...readdirSync(join(root, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
const read = (page) => readFileSync(join(root, page), "utf8");

/** The least value that fits a JSON schema. */
function sample(schema) {
  if (schema.properties)
    return Object.fromEntries(Object.entries(schema.properties).map(([key, each]) => [key, sample(each)]));
  return schema.enum?.[0] ?? { array: [], number: 1, integer: 1, boolean: true, string: "text" }[schema.type];
}

const writer = new PdfWriter();
for (const page of [textPage(1), textPage(2), scanPage(writer, await photograph(textPage(3)))]) writer.page(page);
const report = writer.finish();

const server = await startModelServer({
  reply: ({ body }) => body.output_config?.format && { text: JSON.stringify(sample(body.output_config.format.schema)) },
});
t.teardown(() => server.close());

for (const page of pages) {
  for (const [index, [, program]] of [...read(page).matchAll(/^```js\n(.*?)^```/gms)].entries()) {
    t.test(`${page}, program ${index + 1}`, async (t) => {
      const cwd = t.testdir({ node_modules: { "pdf-pincer": t.fixture("symlink", root) }, "program.mjs": program });
      writeFileSync(join(cwd, "report.pdf"), report);
      const { code, stderr } = await runNode(["program.mjs"], { cwd, env: server.env });
      t.equal(code, 0, "it runs", { stderr });
    });
  }
}

t.test("links", async (t) => {
  const anchorOf = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .trim()
      .replaceAll(" ", "-");
  for (const page of pages) {
    const prose = read(page).replace(/^```.*?^```|`[^`\n]*`/gms, "");
    for (const [, path, anchor] of prose.matchAll(/\]\(([^:#)]*)(?:#([^)]*))?\)/g)) {
      const target = path ? join(dirname(page), path) : page;
      const headings = () =>
        read(target)
          .match(/^#+ .*/gm)
          .map(anchorOf);
      t.ok(
        existsSync(join(root, target)) && (!anchor || headings().includes(anchor)),
        `${page}: ${path}#${anchor ?? ""}`,
      );
    }
  }
});
