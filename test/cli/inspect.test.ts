import { readFileSync } from "node:fs";
import { PNG } from "pngjs";
import t from "tap";
import { body, cells } from "../markdown/pages.js";
import { pagesPdf, textPage } from "../support/documents.js";
import { showText } from "../support/pdf-writer.js";
import { cli, runNode } from "./run-program.js";

const rows = [
  ["Berth", "Tons", "Fee"],
  ["North", "10", "900"],
  ["South", "250", "75"],
];
const content = showText("Harbour", 72, 700, 20, "F2") + body(660) + cells(rows, [80, 200, 300], 520).join("");
const cwd = t.testdir({ "a.pdf": pagesPdf(textPage(1), { content }) });
const inspect = (line) => runNode([cli, "inspect", ...line.split(" ")], { cwd });

t.test("it lists a page's blocks, and draws each kind in its colour", async (t) => {
  const { code, stdout } = await inspect("a.pdf --page 2 -o page.png --dpi 72");
  t.equal(code, 0);
  t.match(stdout.split("\n"), ["1\theading 1\tHarbour", "2\tparagraph\tThe harbour", "3\ttable\tBerth Tons Fee North"]);
  const { width, height, data } = PNG.sync.read(readFileSync(`${cwd}/page.png`));
  t.strictSame([width, height], [612, 792]);
  const colourAt = (x, y) =>
    data
      .subarray((y * width + x) * 4)
      .subarray(0, 3)
      .join();
  const rowHas = (y, colour) => Array.from({ length: width }, (_, x) => colourAt(x, y)).includes(colour);
  t.ok(rowHas(792 - 705, "213,40,40"), "red beside the heading");
  t.ok(rowHas(792 - 645, "0,102,204"), "blue beside the paragraph");
  t.ok(rowHas(792 - 505, "20,140,50"), "green beside the table");
});

t.test("it names what is missing", async (t) => {
  t.match(await inspect("a.pdf --page 1"), { code: 2, stderr: "requires --page <n> and -o" });
  t.match(await inspect("a.pdf --page 3 -o page.png"), { code: 1, stderr: "a.pdf: Page 3 is outside 1..2" });
});
