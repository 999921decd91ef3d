// Fuzzes the host's reader of worker replies, and the worker's own readers of a PDF's syntax and of OCR models.
// Needs Clang and its libFuzzer (Debian: clang, libclang-rt-dev).
// Usage: npm run evidence:fuzz [-- SECONDS_FOR_EACH]
import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { packedAndCut, withCrLf } from "../support/damage.js";
import { lockedPdf, textPdf } from "../support/documents.js";
import { extremePdf, wordy } from "../support/extreme.js";
import { tinyModel } from "../support/ocr-model.js";
import { buildInstrumented } from "./instrumented-build.js";
import { fail } from "./runs.js";

const [seconds = "60"] = process.argv.slice(2);
const pdf = textPdf(2);
const fuzzers = {
  "reply-fuzzer": { maxBytes: 256, seeds: [] },
  "model-fuzzer": { maxBytes: 16_384, seeds: [tinyModel()] },
  "file-fuzzer": {
    maxBytes: 8192,
    seeds: [pdf, packedAndCut(pdf), withCrLf(pdf), lockedPdf("secret"), extremePdf(wordy(10))],
  },
};

for (const [name, { maxBytes, seeds }] of Object.entries(fuzzers)) {
  const cwd = buildInstrumented("fuzzer-no-link,address,undefined", name, { CXX: "clang++" });
  const inputs = `${cwd}/${name}-inputs`;
  mkdirSync(inputs, { recursive: true });
  for (const [index, seed] of seeds.entries()) writeFileSync(`${inputs}/seed-${index}`, seed);
  const limits = [`-max_total_time=${seconds}`, `-max_len=${maxBytes}`, "-timeout=10"];
  const options = [...limits, "-seed=1", "-use_value_profile=1", "-verbosity=0", "-print_final_stats=1"];
  const { status } = spawnSync("setarch", ["-R", `build/test/${name}`, ...options, inputs], { cwd, stdio: "inherit" });
  if (status !== 0) fail(name);
}
