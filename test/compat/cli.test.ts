import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import t from "tap";
import { root } from "../../scripts/programs.js";
import { cli, runNode } from "../cli/run-program.js";
import { lockedPdf, scanPdf, textPdf } from "../support/documents.js";
import { formPdf, shapesPdf } from "./fixtures.js";
import { decodePng, imageDistance } from "./outcome.js";

const files = {
  "short.pdf": textPdf(3),
  "long.pdf": textPdf(25),
  "scan.pdf": scanPdf(2),
  "shapes.pdf": shapesPdf,
  "form.pdf": formPdf(),
  "locked.pdf": lockedPdf("open sesame"),
  "words.pdf": "plain words",
  "password.txt": "open sesame\r\n",
};
const folder = t.testdir({ ours: files, theirs: { ...files } });
const programs = { ours: cli, theirs: `${root}node_modules/clawpdf/dist/cli.js` };

/** Our result and clawpdf's. */
const both = (line, input) =>
  Promise.all(
    Object.entries(programs).map(([side, program]) =>
      runNode([program, ...line.split(" ").filter(Boolean)], { cwd: join(folder, side), input }),
    ),
  );

function closeImages(t, pngs, label) {
  const [ours, theirs] = pngs.map(decodePng);
  t.strictSame([ours.width, ours.height], [theirs.width, theirs.height], label);
  t.ok(imageDistance(ours, theirs) < 2, label);
}

t.test("the same output and exit code", async (t) => {
  for (const line of [
    "short.pdf",
    "-",
    "",
    "extract long.pdf --plain --no-color --no-input -v",
    "long.pdf --json -q",
    "long.pdf --pages 24-25,3,3",
    "long.pdf --pages 2-25 --json",
    "long.pdf --pages 5,1-9 --max-pages 3 --json",
    "long.pdf --max-text-chars 700 --json",
    "scan.pdf",
    "locked.pdf --password-file password.txt",
    "locked.pdf --password guess",
    "locked.pdf --password-file missing.txt",
    "missing.pdf",
    "words.pdf",
    "short.pdf --pages 2-4",
    "short.pdf --pages 3-2",
    "short.pdf --pages x",
    "render short.pdf --page 4",
    "render short.pdf --page 1 --max-pixels 100",
    "render short.pdf --page 1 --inline kitty",
  ]) {
    const [ours, theirs] = await both(line, files["short.pdf"]);
    t.strictSame([ours.code, ours.stdout], [theirs.code, theirs.stdout], line || "no arguments");
  }
});

t.test("the same words for a wrong command line", async (t) => {
  for (const flags of [
    "--bogus",
    "-x",
    "other.pdf",
    "--pages",
    "--password --json",
    "--mode pictures",
    "--inline sixel",
    "--json --plain",
    "--json --inline auto",
    "-q -v",
    "--dpi 72 --scale 1",
    "--password a --password-file b",
    "--max-pages 100001",
    "--max-pages 1.5",
    "--dpi 0",
    "--fetch-max-bytes lots",
  ]
    .map((rest) => `short.pdf ${rest}`)
    .concat("render short.pdf", "render short.pdf --page 1 --max-dimension 9")) {
    const [ours, theirs] = await both(flags);
    t.strictSame(ours, { ...theirs, code: 2 }, flags);
  }
});

t.test("images in JSON", async (t) => {
  for (const line of [
    "scan.pdf --mode auto",
    "shapes.pdf --mode both --pages 2-3 --dpi 50",
    "form.pdf --mode images --no-forms",
  ]) {
    const [ours, theirs] = (await both(`${line} --json`)).map(({ stdout }) => stdout);
    const withoutPixels = (json) => json.replace(/"base64": ".*"/g, "");
    t.equal(withoutPixels(ours), withoutPixels(theirs), line);
    closeImages(
      t,
      [ours, theirs].map((json) => Buffer.from(JSON.parse(json).images[0].base64, "base64")),
      line,
    );
  }
});

t.test("images on stdout and in files", async (t) => {
  for (const rest of ["shapes.pdf --page 3 --scale 0.5", "form.pdf --page 1", "form.pdf --page 1 --no-forms --forms"]) {
    closeImages(
      t,
      (await both(`render ${rest}`)).map(({ bytes }) => bytes),
      rest,
    );
  }
  await both("shapes.pdf --mode images --pages 2,4 --outdir new/images");
  await both("render shapes.pdf --page 1 -o new/images/one.png");
  const names = readdirSync(join(folder, "ours/new/images"));
  t.strictSame(names, ["one.png", "page-2.png", "page-4.png"]);
  for (const name of names) {
    closeImages(
      t,
      Object.keys(programs).map((side) => readFileSync(join(folder, side, "new/images", name))),
      name,
    );
  }
});
