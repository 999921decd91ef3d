// Builds our C++ with the sanitizers, and runs real work on it: a soak, threads that share a pool and are terminated,
// heavy files, and damaged variants of a folder's PDFs or of our own. PDFium and Node themselves are not instrumented.
// Usage: npm run evidence:sanitizers [-- [FOLDER] [--only address|thread] [--jobs 2000]]
import { spawnSync } from "node:child_process";
import { cpSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { root, run } from "../../scripts/programs.js";
import { textPdf } from "../support/documents.js";
import { slowPdf } from "../support/slow-page.js";
import { buildInstrumented } from "./instrumented-build.js";
import { msSince } from "./runs.js";

type Work = Record<string, string[]>;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: "string" }, jobs: { type: "string", default: "2000" } },
});
const [pdfs] = positionals;

const evidence = (name: string, ...args: string[]) => ["--import", "tsx", `${root}test/slow/${name}.ts`, ...args];
const lifetime = (name: string, ...args: string[]) => [`${root}test/lifetimes/programs/${name}.mjs`, ...args];

const hostWork: Work = {
  threads: lifetime("threads"),
  "terminated threads": lifetime("terminated-thread", "async"),
  "threads terminated while they get pixels": lifetime("terminated-thread", "delivery"),
  soak: evidence("soak", "--jobs", values.jobs),
};

// Programs that the work starts, such as pgrep, hang under a preloaded runtime.
const nodeFlags = ["--expose-gc", "--import", "data:text/javascript,delete process.env.LD_PRELOAD"];

function runAll(folder: string, runtime: string, work: Work): void {
  writeFileSync(`${folder}/text.pdf`, textPdf(5));
  writeFileSync(`${folder}/slow.pdf`, slowPdf());
  const environment = [
    `PDF_PINCER_PREBUILD=${folder}`,
    `LD_PRELOAD=${run("c++", [`-print-file-name=${runtime}`]).trim()}`,
    "ASAN_OPTIONS=detect_leaks=0",
    // What Node does among its own threads cannot be judged, since its atomics are invisible to the sanitizer.
    "TSAN_OPTIONS=ignore_interceptors_accesses=1",
  ];
  for (const [name, args] of Object.entries(work)) {
    const start = performance.now();
    // The runtimes need a fixed address layout on recent kernels.
    const command = ["-R", "env", ...environment, process.execPath, ...nodeFlags, ...args];
    const { status, stdout, stderr } = spawnSync("setarch", command, {
      cwd: folder,
      encoding: "utf8",
      maxBuffer: 2 ** 28,
      timeout: 1_200_000,
    });
    // A worker's report costs only a page, so the host's exit code is not enough.
    const isClean = status === 0 && !/Sanitizer|runtime error/.test(stderr);
    console.log(`${name}: ${isClean ? "no report" : "FAILED"} (${msSince(start)} ms)`);
    if (isClean) continue;
    console.log(stdout, stderr);
    process.exitCode = 1;
  }
}

if (values.only !== "thread") {
  const variants = `${Math.ceil(Number(values.jobs) / 5)}`;
  const fileWork: Work = {
    "damaged files": evidence("damaged", ...(pdfs ? [resolve(pdfs)] : []), "--variants", variants),
    "heavy files": evidence("stress", "--only", "loop"),
  };
  runAll(buildInstrumented("address,undefined"), "libasan.so", { ...hostWork, ...fileWork });
}
if (values.only !== "address") {
  // A worker has one thread, so the ordinary one serves.
  const folder = buildInstrumented("thread", "pdf_pincer");
  cpSync(`${root}build/Release`, `${folder}/build/Release`, {
    recursive: true,
    filter: (path) => !path.endsWith(".node"),
  });
  runAll(folder, "libtsan.so", hostWork);
}
