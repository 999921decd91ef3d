// The one test file that runs CMake in build/, since two runs at once would spoil each other's files.
import { readdirSync } from "node:fs";
import t from "tap";
import { root, run } from "../../scripts/programs.js";
import { testSandbox } from "./sandbox.js";

const isLinux = process.platform === "linux";
const unitTests = readdirSync(`${root}native/test`)
  .filter((file) => file.endsWith("_test.cc"))
  .map((file) => file.replace(".cc", "").replaceAll("_", "-"));
run("cmake", ["--build", "build", "--parallel", "2", "--target", ...unitTests, ...(isLinux ? ["sandbox-probe"] : [])]);

for (const name of unitTests) {
  t.test(name, async (t) => {
    const results = run(`build/test/${name}`, []).trim().split("\n");
    t.equal(results.pop(), `1..${results.length}`);
    for (const result of results) t.match(result, /^ok /, result.split(" - ")[1]);
  });
}

t.test("the sandbox", { skip: !isLinux && "it is Linux's" }, async (t) => testSandbox(t));
