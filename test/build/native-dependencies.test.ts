// The route for a machine with no conda client, against a loopback stand-in for PDFium's releases.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import t from "tap";
import { shippedLanguages } from "../../scripts/build/ocr-models.js";
import { root, run } from "../../scripts/programs.js";
import { runNode } from "../cli/run-program.js";

const suffix = process.platform === "darwin" ? ["dylib", "2.dylib"] : ["so", "so.2"];
const pdfium = `libpdfium.${suffix[0]}`;
const libraries = ["libisal", "libturbojpeg", "libutf8proc"].map((name) => `${name}.${suffix[1]}`);
const folder = t.testdir({
  release: { lib: { [pdfium]: "pdfium" }, licenses: { "pdfium.txt": "licence" } },
  system: {
    ...Object.fromEntries([...libraries, "turbojpeg.h", "utf8proc.h"].map((name) => [name, ""])),
    "isa-l": { "crc.h": "" },
    hwy: { "highway.h": "" },
  },
  models: Object.fromEntries(shippedLanguages.map((language) => [`${language}.traineddata`, language])),
  bare: {},
  withLibraries: {},
});
const archive = execFileSync("tar", ["-czf", "-", "-C", join(folder, "release"), "lib", "licenses"]);
for (const tool of ["tar", "gzip", "sh"]) {
  for (const path of ["bare", "withLibraries"]) symlinkSync(run("which", [tool]).trim(), join(folder, path, tool));
}
const pkgConfig = join(folder, "withLibraries", "pkg-config");
writeFileSync(pkgConfig, `#!/bin/sh\necho "${join(folder, "system")}"\n`, { mode: 0o755 });

const requested = [];
const server = createServer((request, response) => {
  requested.push(request.url);
  response.end(archive);
}).listen(0, "127.0.0.1");
await once(server, "listening");
t.teardown(() => server.close());

const fetchWith = (path, models = "models") =>
  runNode(
    [
      "--import",
      "tsx",
      "scripts/build/native-dependencies.ts",
      join(folder, "out"),
      `http://127.0.0.1:${server.address().port}`,
    ],
    {
      cwd: root,
      env: { PATH: join(folder, path), TESSDATA_PREFIX: join(folder, models) },
    },
  );

t.test("with no ISA-L on the system, it says what to install", async (t) => {
  t.match(await fetchWith("bare"), { code: 1, stderr: /libisal is missing\. Install micromamba, or/ });
});

t.test("with no OCR models on the system, it says what to install", async (t) => {
  t.match(await fetchWith("withLibraries", "bare"), { code: 1, stderr: /OCR models are missing\. Install micromamba/ });
});

t.test("it takes PDFium from the release and the other libraries from the system, once", async (t) => {
  t.equal((await fetchWith("withLibraries")).code, 0);
  t.same(readdirSync(join(folder, "out/lib")).sort(), [...libraries, pdfium].sort());
  t.equal(readdirSync(join(folder, "out/tessdata")).length, shippedLanguages.length);
  t.match(requested.at(-1), /^\/chromium\/7999\/pdfium-(linux|mac)-\w+\.tgz$/);
  const count = requested.length;
  t.equal((await fetchWith("withLibraries")).code, 0);
  t.equal(requested.length, count);
});
