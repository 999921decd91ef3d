import { join } from "node:path";
import t from "tap";
import { run } from "../../scripts/programs.js";
import { checkPortability, portabilityFaults } from "../../scripts/release/portability.js";

t.test("glibc 2.28 is the newest allowed", async (t) => {
  const versions = ["2.2.5", "2.3", "2.28", "2.29", "ABI_DT_RELR"].map(
    (name) => `0x0010: Name: GLIBC_${name}  Flags: none`,
  );
  t.strictSame(portabilityFaults(versions.join("\n"), []), ["needs glibc 2.29", "needs glibc ABI_DT_RELR"]);
});

t.test("an ordinary C++ build fails the check", { skip: process.platform !== "linux" }, async (t) => {
  const cwd = t.testdir({ "main.cc": "int main() { throw 1; }", out: {} });
  run("g++", ["main.cc", "-Wl,-rpath,$ORIGIN:/opt/build", "-o", "out/program"], { cwd });
  const check = () => checkPortability(join(cwd, "out"));
  t.throws(check, /program needs the host's libstdc\+\+/);
  t.throws(check, /program looks for libraries in "\/opt\/build"/);
});
