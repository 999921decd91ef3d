// Builds the addon and the worker with the sanitizers, and runs real work on them: a soak, threads that share a pool
// and are terminated, and, given a folder of PDFs, damaged variants. PDFium and Node themselves are not instrumented.
// Usage: npm run evidence:sanitizers [-- FOLDER]
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { textPdf } from "../fixtures/documents.js";
import { slowPdf } from "../fixtures/slow-page.js";
import { root, run } from "../programs.js";
import { buildInstrumented } from "./instrumented-build.js";
import { msSince } from "./runs.js";

const pdfFolders = process.argv.slice(2).map((folder) => resolve(folder));
const evidence = (name: string, ...args: string[]) => [
  "--import",
  "tsx",
  `${root}scripts/evidence/${name}.ts`,
  ...args,
];
const lifetime = (name: string, ...args: string[]) => [`${root}test/lifetimes/programs/${name}.mjs`, ...args];

const hostWork = {
  soak: evidence("soak", "--jobs", "2000"),
  threads: lifetime("threads"),
  "terminated threads": lifetime("terminated-thread", "async"),
};
// A worker has one thread, so real files tell ThreadSanitizer nothing more.
const fileWork = pdfFolders.map((folder) => [`damaged ${folder}`, evidence("damaged", folder, "--variants", "400")]);

const builds: { sanitizers: string; runtime: string; work: Record<string, string[]> }[] = [
  { sanitizers: "address,undefined", runtime: "libasan.so", work: { ...hostWork, ...Object.fromEntries(fileWork) } },
  { sanitizers: "thread", runtime: "libtsan.so", work: hostWork },
];

for (const { sanitizers, runtime, work } of builds) {
  const folder = buildInstrumented(sanitizers);
  writeFileSync(`${folder}/text.pdf`, textPdf(5));
  writeFileSync(`${folder}/slow.pdf`, slowPdf());
  // Node's own races cannot be judged, since its atomics are invisible to the sanitizer.
  writeFileSync(`${folder}/suppressions`, "called_from_lib:node\n");
  const environment = [
    `PDF_PINCER_PREBUILD=${folder}`,
    `LD_PRELOAD=${run("c++", [`-print-file-name=${runtime}`]).trim()}`,
    "ASAN_OPTIONS=detect_leaks=0",
    `TSAN_OPTIONS=suppressions=${folder}/suppressions`,
  ];
  for (const [name, args] of Object.entries(work)) {
    const start = performance.now();
    // The runtimes need a fixed address layout on recent kernels.
    const command = ["-R", "env", ...environment, process.execPath, "--expose-gc", ...args];
    const { status, stdout, stderr } = spawnSync("setarch", command, {
      cwd: folder,
      encoding: "utf8",
      maxBuffer: 2 ** 28,
    });
    // A worker's report costs only a page, so the host's exit code is not enough.
    const isClean = status === 0 && !/Sanitizer|runtime error/.test(stderr);
    console.log(`${sanitizers}, ${name}: ${isClean ? "no report" : "FAILED"} (${msSince(start)} ms)`);
    if (isClean) continue;
    console.log(stdout, stderr);
    process.exitCode = 1;
  }
}
