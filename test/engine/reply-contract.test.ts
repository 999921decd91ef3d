// Workers write their replies by hand in C++. Here the compiler checks real ones against the types that read them.
import { join } from "node:path";
import t from "tap";
import ts from "typescript";
import { Engine } from "../../lib/engine/engine.js";
import { toRenderTask } from "../../lib/engine/render/size.js";
import { Job, only } from "../../lib/engine/runtime/job.js";
import { readTask } from "../../lib/engine/runtime/tasks.js";
import { root } from "../../scripts/programs.js";
import { body, cells } from "../markdown/pages.js";
import { scanPage } from "../support/documents.js";
import { PdfWriter, showLines, showText } from "../support/pdf-writer.js";

/** A file with something for most fields of most replies. */
function variedPdf() {
  const writer = new PdfWriter();
  const field = writer.add("<< /Subtype /Widget /FT /Tx /T (Boat) /V (Morgan) /Rect [72 200 200 220] >>");
  const comment = "<< /Subtype /Text /Rect [300 200 320 220] /Contents (check) >>";
  const link = "<< /Subtype /Link /Rect [70 695 140 720] /A << /S /URI /URI (https://x.invalid/) >> >>";
  const rows = [
    ["Berth", "Tons", "Fee"],
    ["North", "10", "900"],
    ["South", "250", "75"],
  ];
  const bars = [60, 140, 90, 180].map((height, bar) => `${360 + 50 * bar} 240 30 ${height} re f\n`);
  const content = [
    showText("Harbour", 72, 700, 20, "F2") + body(660) + showLines(["an inter-", "national port"], 72, 590),
    ...cells(rows, [80, 200, 300], 520),
    ...bars,
    `1 g ${showText("unseen", 72, 300)}`,
  ].join("");
  const page = writer.page({ content, entries: `/Annots [${field} ${comment} ${link}]` });
  writer.page(scanPage(writer));
  const xfa = writer.stream("<xfa:datasets><xfa:data><form><name>Ada</name></form></xfa:data></xfa:datasets>");
  const bookmark = writer.add(`<< /Title (Start) /Dest [${page} /Fit] >>`);
  return writer.finish({
    catalog: `/AcroForm << /Fields [${field}] /XFA [(datasets) ${xfa}] >> /Outlines << /First ${bookmark} >>`,
  });
}

const engine = new Engine();
t.teardown(() => engine.destroy());
const document = await engine.open(variedPdf());
const replyTo = (task) =>
  document.run("test", {}, async ({ pdf }, call) => only(await new Job(pdf, [task], call).results()));

/** The compiler's complaints about replies written out as literals, which may have no field too many or too few. */
function complaints(replies) {
  const file = join(root, "lib/engine/runtime/contract.ts");
  const literalOf = (reply) => JSON.stringify(reply, (key, value) => (key === "data" ? "<data>" : value));
  const declarations = replies.map(
    ([operation, reply], index) =>
      `export const reply${index}: Replies["${operation}"] = ${literalOf(reply).replace('"<data>"', "new Uint8Array()")};`,
  );
  const source = ['import type { Replies } from "./replies.js";', ...declarations].join("\n");
  const options = { strict: true, noEmit: true, module: ts.ModuleKind.NodeNext, lib: ["lib.es2023.d.ts"], types: [] };
  const host = ts.createCompilerHost(options);
  const { readFile } = host;
  host.readFile = (name) => (name === file ? source : readFile(name));
  const program = ts.createProgram([file], options, host);
  return program
    .getSemanticDiagnostics(program.getSourceFile(file))
    .map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, " "));
}

t.test("each operation's reply has the declared shape", async (t) => {
  const everything = { inspect: true, layout: true, wordBoxes: true };
  const tasks = [
    { operation: "open" },
    { operation: "outline" },
    { operation: "measure", page: 1 },
    readTask(1),
    readTask(1, everything),
    readTask(2, everything),
    toRenderTask(1, { width: 612, height: 792 }, { dpi: 10 }, "png"),
  ];
  const replies = [];
  for (const task of tasks) replies.push([task.operation, await replyTo(task)]);
  const fields = Object.keys(replies[4][1]);
  for (const name of ["runs", "hyphens", "fields", "comments", "xfa", "measures", "figures", "wordBoxes", "blocks"]) {
    t.ok(fields.includes(name), `the page has ${name}`);
  }
  const { label, ...unlabelled } = replies[3][1];
  const wrong = [
    ["read", unlabelled],
    ["read", { ...replies[3][1], surplus: 1 }],
  ];
  const found = complaints([...replies, ...wrong]);
  t.equal(found.length, wrong.length, "only the replies that were spoilt on purpose are refused", { found });
  t.match(found, [/'label' is missing/, /"surplus"' does not exist/]);
});

t.test("an unknown operation is an error", async (t) => {
  await t.rejects(replyTo({ operation: "sing", page: 1 }), { name: "TypeError", message: "Unknown operation: sing" });
});
