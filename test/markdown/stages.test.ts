import t from "tap";
import { run } from "../../scripts/programs.js";

t.test("the stages of layout, without a PDF", async (t) => {
  run("cmake", ["--build", "build", "--target", "layout-test"]);
  const results = run("build/test/layout-test", []).trim().split("\n");
  t.equal(results.pop(), `1..${results.length}`);
  for (const result of results) t.match(result, /^ok /, result.split(" - ")[1]);
});
