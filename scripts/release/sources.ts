// Gathers, on Debian or Ubuntu, what a cross build needs on any machine, apart from PDFium.
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { root, run } from "../programs.js";

/** Each library's source package, and the licences in it. */
const libraries = {
  "isa-l": { debian: "libisal", licences: ["LICENSE"] },
  "libjpeg-turbo": { debian: "libjpeg-turbo", licences: ["LICENSE.md", "README.ijg"] },
  utf8proc: { debian: "utf8proc", licences: ["LICENSE.md"] },
};

const systemLists = ["sources.list", "sources.list.d/debian.sources", "sources.list.d/ubuntu.sources"];

/** Options that have apt read the system's own archives for source packages, and change nothing outside `scratch`. */
function sourceOptions(scratch: string): string[] {
  const [parts, lists] = [join(scratch, "parts"), join(scratch, "lists")];
  mkdirSync(parts);
  mkdirSync(join(lists, "partial"), { recursive: true });
  for (const path of systemLists.map((name) => join("/etc/apt", name)).filter(existsSync)) {
    writeFileSync(join(parts, basename(path)), readFileSync(path, "utf8").replace(/^(Types: )?deb(?=\s)/gm, "$&-src"));
  }
  const settings = { "Etc::sourcelist": "/dev/null", "Etc::sourceparts": parts, "State::lists": lists, Cache: scratch };
  return Object.entries(settings).flatMap(([name, value]) => ["-o", `Dir::${name}=${value}`]);
}

/** Fills `folder` with each library's source, and with dependencies/: the headers, models and licences of all builds. */
export function gatherSources(folder: string): void {
  const scratch = mkdtempSync(join(tmpdir(), "pdf-pincer-sources-"));
  const dependencies = join(folder, "dependencies");
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  try {
    const options = sourceOptions(scratch);
    run("apt-get", [...options, "update"]);
    for (const [name, { debian, licences }] of Object.entries(libraries)) {
      run("apt-get", [...options, "source", "--download-only", debian], { cwd: scratch });
      const description = readdirSync(scratch).find((file) => file.startsWith(debian) && file.endsWith(".dsc"));
      // This applies the distribution's patches too.
      run("dpkg-source", ["--no-copy", "--extract", `${description}`, join(folder, name)], { cwd: scratch });
      for (const file of licences) cpSync(join(folder, name, file), join(dependencies, "licenses", name, file));
    }
  } finally {
    rmSync(scratch, { recursive: true });
  }
  run(process.execPath, ["--import", "tsx", "scripts/build/native-dependencies.ts"]);
  for (const part of ["include/hwy", "tessdata", "licenses/libhwy", "licenses/tesseract"]) {
    cpSync(join(root, ".cache/native", part), join(dependencies, part), { recursive: true });
  }
}
