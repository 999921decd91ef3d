import { execFileSync } from "node:child_process";
import { copyFileSync, cpSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";

const pdfiumBuild = "7999";
const pdfiumReleases = "https://github.com/bblanchon/pdfium-binaries/releases/download";

/** Where an archive such as `mac-arm64` or `linux-musl-x64` holds the library. */
export function pdfiumPathIn(archive: string): string {
  if (archive.startsWith("win")) return "bin/pdfium.dll";
  return archive.startsWith("mac") ? "lib/libpdfium.dylib" : "lib/libpdfium.so";
}

/** Puts PDFium from its makers' release in the target's lib/, and its licences in licenses/pdfium/. */
export async function fetchPdfiumRelease(archive: string, target: string, releases = pdfiumReleases): Promise<void> {
  const url = `${releases}/chromium/${pdfiumBuild}/pdfium-${archive}.tgz`;
  const response = await fetch(url).catch((cause) => {
    throw new Error(`Could not reach ${url}`, { cause });
  });
  if (!response.ok) throw new Error(`Could not download ${url}: HTTP ${response.status}`);
  const scratch = mkdtempSync(join(tmpdir(), "pdf-pincer-pdfium-"));
  try {
    execFileSync("tar", ["-xzf", "-"], { cwd: scratch, input: Buffer.from(await response.arrayBuffer()) });
    const library = pdfiumPathIn(archive);
    mkdirSync(join(target, "lib"), { recursive: true });
    copyFileSync(join(scratch, library), join(target, "lib", basename(library)));
    cpSync(join(scratch, "licenses"), join(target, "licenses", "pdfium"), { recursive: true });
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
