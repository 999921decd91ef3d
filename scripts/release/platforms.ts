// The platforms that the package has binaries for, and where each one's files lie in prebuilds/.
import { cpSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { root } from "../programs.js";

/** Zig's name for each platform that it builds, and that of the archive with its PDFium. Linux x64 with glibc uses GCC. */
export const crossPlatforms = {
  "linux-arm64-glibc": { zig: "aarch64-linux-gnu.2.28", pdfium: "linux-arm64" },
  "linux-x64-musl": { zig: "x86_64-linux-musl", pdfium: "linux-musl-x64" },
  "linux-arm64-musl": { zig: "aarch64-linux-musl", pdfium: "linux-musl-arm64" },
  "darwin-arm64": { zig: "aarch64-macos.13.3", pdfium: "mac-arm64" },
  "darwin-x64": { zig: "x86_64-macos.13.3", pdfium: "mac-x64" },
  "win32-x64": { zig: "x86_64-windows-gnu", pdfium: "win-x64" },
  "win32-arm64": { zig: "aarch64-windows-gnu", pdfium: "win-arm64" },
};

export type CrossPlatform = keyof typeof crossPlatforms;

export const isCrossPlatform = (name: string): name is CrossPlatform => Object.hasOwn(crossPlatforms, name);

/** The platform that a development build is for. Those have been made only with glibc. */
export const hostPlatform = `${process.platform}-${process.arch}${process.platform === "linux" ? "-glibc" : ""}`;

/** From prebuilds/. node-gyp-build chooses the addon by its folder and tag, and lib/engine/runtime/addon.ts the rest. */
export function layoutOf(platform: string): { addon: string; programs: string } {
  const [system, arch, libc] = platform.split("-");
  const folder = `${system}-${arch}`;
  return {
    addon: `${folder}/pdf-pincer${libc ? `.${libc}` : ""}.node`,
    programs: libc === "musl" ? `${folder}/musl` : folder,
  };
}

/** `binaries` holds the addon, the worker and their libraries. `dependencies` holds tessdata/ and licenses/. */
export function fillPrebuilds(prebuilds: string, platform: string, binaries: string, dependencies: string): void {
  const layout = layoutOf(platform);
  const programs = join(prebuilds, layout.programs);
  rmSync(programs, { recursive: true, force: true });
  for (const name of readdirSync(binaries)) {
    cpSync(join(binaries, name), name.endsWith(".node") ? join(prebuilds, layout.addon) : join(programs, name));
  }
  cpSync(join(dependencies, "tessdata"), join(prebuilds, "tessdata"), { recursive: true });
  cpSync(join(dependencies, "licenses"), join(programs, "licenses"), { recursive: true });
  cpSync(join(root, "node_modules/node-addon-api/LICENSE.md"), join(programs, "licenses/node-addon-api/LICENSE.md"));
}
