import { readdirSync } from "node:fs";
import { join } from "node:path";
import { run } from "../programs.js";

const newestGlibcMinor = 28;
const glibc = /^(libc|libm|libdl|librt|libpthread|ld-linux[\w-]*)\.so\.\d$/;
// PDFium's own build asks for libgcc_s, as Node itself does.
const isOnEveryHost = (library: string) => glibc.test(library) || library === "libgcc_s.so.1";

/** What would stop a binary on another Linux, from `readelf --dynamic --version-info` and the files beside it. */
export function portabilityFaults(readelf: string, shipped: readonly string[]): string[] {
  const all = (pattern: RegExp) => [...new Set(Array.from(readelf.matchAll(pattern), ([, found = ""]) => found))];
  const libraries = all(/\(NEEDED\).*\[(.+)\]/g).filter((name) => !isOnEveryHost(name) && !shipped.includes(name));
  // A name with no number, such as GLIBC_ABI_DT_RELR, is newer too.
  const versions = all(/Name: GLIBC_(\S+)/g).filter((name) => !(Number(name.split(".")[1]) <= newestGlibcMinor));
  const folders = all(/\(R(?:UN)?PATH\).*\[(.*)\]/g).flatMap((list) => list.split(":"));
  return [
    ...libraries.map((name) => `needs the host's ${name}`),
    ...versions.map((name) => `needs glibc ${name}`),
    ...folders.filter((name) => !name.startsWith("$ORIGIN")).map((name) => `looks for libraries in "${name}"`),
  ];
}

/** Throws unless every binary in the folder runs on glibc 2.28 with nothing else installed. */
export function checkPortability(folder: string): void {
  const entries = readdirSync(folder, { withFileTypes: true });
  const binaries = entries.filter((entry) => entry.isFile()).map(({ name }) => name);
  const faults = binaries.flatMap((name) => {
    const facts = run("readelf", ["--wide", "--dynamic", "--version-info", join(folder, name)], {
      env: { LC_ALL: "C" },
    });
    // Our own binaries carry their C++ library. jemalloc takes a few symbols of 2009 from the one that Node needs.
    const available = name.startsWith("libjemalloc") ? [...binaries, "libstdc++.so.6"] : binaries;
    return portabilityFaults(facts, available).map((fault) => `${name} ${fault}`);
  });
  if (faults.length > 0) throw new Error(`These binaries would not run everywhere:\n${faults.join("\n")}`);
}
