// Fuzzes the host's reader of worker replies. Needs Clang and its libFuzzer (Debian: clang, libclang-rt-dev).
// Usage: npm run evidence:fuzz [-- SECONDS]
import { spawnSync } from "node:child_process";
import { buildInstrumented } from "./instrumented-build.js";

const [seconds = "60"] = process.argv.slice(2);
const folder = buildInstrumented("fuzzer-no-link,address,undefined", "reply-fuzzer", { CXX: "clang++" });
const options = [`-max_total_time=${seconds}`, "-seed=1", "-max_len=256", "-use_value_profile=1", "-verbosity=0"];
const { status } = spawnSync("setarch", ["-R", "build/test/reply-fuzzer", ...options, "-print_final_stats=1"], {
  cwd: folder,
  stdio: "inherit",
});
process.exitCode = status ?? 1;
