import { fileURLToPath } from "node:url";
import t from "tap";
import ts from "typescript";

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));

function compile(paths) {
  const program = ts.createProgram([path("clawpdf-program.ts")], {
    strict: true,
    exactOptionalPropertyTypes: true,
    skipLibCheck: true,
    module: ts.ModuleKind.NodeNext,
    target: ts.ScriptTarget.ES2022,
    lib: ["lib.es2022.d.ts", "lib.dom.d.ts", "lib.esnext.disposable.d.ts"],
    types: ["node"],
    paths,
  });
  return {
    errors: ts
      .getPreEmitDiagnostics(program)
      .map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, "\n")),
    usedClawpdf: program.getSourceFiles().some(({ fileName }) => fileName.includes("node_modules/clawpdf/")),
  };
}

t.strictSame(compile({}), { errors: [], usedClawpdf: true }, "the program is right for clawpdf");
t.strictSame(
  compile({ clawpdf: [path("../../dist/index.d.ts")], "clawpdf/adapters": [path("../../dist/adapters/index.d.ts")] }),
  { errors: [], usedClawpdf: false },
  "and compiles against pdf-pincer",
);
