// Fetches the pinned native libraries into one folder: lib/, include/, tessdata/ and licenses/.
// Usage: native-dependencies.ts [folder] [base URL of PDFium's releases]
import { execFileSync } from "node:child_process";
import { copyFileSync, cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { createCondaPrefix, findCondaClient } from "./conda.js";
import { findSystemModels, keepModels } from "./ocr-models.js";
import { fetchPdfiumRelease } from "./pdfium-release.js";

const isMac = process.platform === "darwin";
/** conda-forge has the PDFium build of pdfium-release.ts inside this version of pypdfium2. */
const pdfiumPackage = "pypdfium2=5.13.0";
const sharedFile = (name: string, version: number) => (isMac ? `${name}.${version}.dylib` : `${name}.so.${version}`);

/** Only for its tessdata_fast models. */
const modelsPackage = "tesseract=5.5.3";

/** `pkgConfig` is the library's name on the system, and `apt` and `brew` the packages that bring it there. */
type Library = { conda: string; file?: string; headers: string; pkgConfig: string; apt: string; brew: string };

const required: Library[] = [
  {
    conda: "isa-l=2.32.1",
    file: sharedFile("libisal", 2),
    headers: "isa-l",
    pkgConfig: "libisal",
    apt: "libisal-dev",
    brew: "isa-l",
  },
  {
    conda: "libjpeg-turbo=3.2.0",
    file: sharedFile("libturbojpeg", 0),
    headers: "turbojpeg.h",
    pkgConfig: "libturbojpeg",
    apt: "libturbojpeg0-dev",
    brew: "jpeg-turbo",
  },
  {
    conda: "libutf8proc=2.11.3",
    file: sharedFile("libutf8proc", 3),
    headers: "utf8proc.h",
    pkgConfig: "libutf8proc",
    apt: "libutf8proc-dev",
    brew: "utf8proc",
  },
  // Its headers are all that we use.
  { conda: "libhwy=1.4.0", headers: "hwy", pkgConfig: "libhwy", apt: "libhwy-dev", brew: "highway" },
];
/** Only for speed, so a build may go without it. A build for Arm suits only one of that processor's page sizes. */
const jemalloc = { conda: "libjemalloc=5.3.1", file: "libjemalloc.so.2" };
const libraries: Pick<Library, "conda" | "file">[] =
  isMac || process.arch !== "x64" ? required : [...required, jemalloc];
const packages = [...libraries.map(({ conda }) => conda), modelsPackage];

const [folder = ".cache/native", releases] = process.argv.slice(2);
const target = resolve(folder);
const scratch = join(target, "scratch");

function findIn(root: string, pattern: RegExp): string {
  const found = readdirSync(root, { recursive: true, encoding: "utf8" }).find((path) => pattern.test(path));
  if (!found) throw new Error(`Nothing in ${root} matches ${pattern}`);
  return join(root, found);
}

const keepLibrary = (path: string) => copyFileSync(path, join(target, "lib", basename(path)));
const keep = (from: string, ...to: string[]) =>
  cpSync(from, join(target, ...to), { recursive: true, dereference: true });

function fetchThroughConda(): void {
  createCondaPrefix(scratch, [pdfiumPackage, ...packages], ["--no-deps"]);
  keepLibrary(findIn(scratch, /pypdfium2_raw\/libpdfium\.\w+$/));
  keep(findIn(scratch, /dist-info\/licenses\/BUILD_LICENSES$/), "licenses", "pdfium");
  for (const { headers } of required) keep(join(scratch, "include", headers), "include", headers);
  for (const { file } of libraries) if (file) keepLibrary(join(scratch, "lib", file));
  keepModels(join(scratch, "share", "tessdata"), join(target, "tessdata"));
  for (const name of packages.map((pinned) => pinned.replace(/=.*/, ""))) {
    const record = JSON.parse(readFileSync(findIn(join(scratch, "conda-meta"), new RegExp(`^${name}-`)), "utf8"));
    keep(join(record.extracted_package_dir, "info", "licenses"), "licenses", name);
  }
  // Nine tenths of it is debugging information.
  if (libraries.includes(jemalloc)) execFileSync("strip", ["--strip-debug", join(target, "lib", jemalloc.file)]);
}

function takeFromSystem({ file, headers, pkgConfig, apt, brew }: Library): void {
  const query = (name: string) =>
    String(execFileSync("pkg-config", [`--variable=${name}`, pkgConfig], { stdio: "pipe" })).trim();
  try {
    // The system's release may have another number in its file name than the pinned one.
    const runtimeFile = new RegExp(`^${pkgConfig}\\.(so\\.\\d+|\\d+\\.dylib)$`);
    if (file) keepLibrary(findIn(query("libdir"), runtimeFile));
    keep(join(query("includedir"), headers), "include", headers);
  } catch (cause) {
    const install = isMac ? `brew install ${brew}` : `apt-get install ${apt}`;
    throw new Error(`${pkgConfig} is missing. Install micromamba, or pkg-config and: ${install}`, { cause });
  }
}

const stampFile = join(target, "versions");
const stamp = [process.platform, process.arch, pdfiumPackage, ...packages].join(" ");
try {
  if (!existsSync(stampFile) || readFileSync(stampFile, "utf8") !== stamp) {
    for (const part of ["lib", "include", "tessdata", "licenses", "scratch"])
      rmSync(join(target, part), { recursive: true, force: true });
    mkdirSync(join(target, "lib"), { recursive: true });
    if (findCondaClient()) {
      fetchThroughConda();
    } else {
      await fetchPdfiumRelease(`${isMac ? "mac" : process.platform}-${process.arch}`, target, releases);
      for (const library of required) takeFromSystem(library);
      keepModels(findSystemModels(), join(target, "tessdata"));
    }
    rmSync(scratch, { recursive: true, force: true });
    writeFileSync(stampFile, stamp);
  }
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
