const { join } = process.getBuiltinModule("node:path");
const { fileURLToPath } = process.getBuiltinModule("node:url");
const { createRequire } = process.getBuiltinModule("node:module");

/** This file is one folder down as a source, and two as part of a chunk in dist/. The bundler sets which. */
declare const PATH_TO_PACKAGE_ROOT: string | undefined;

export const packageRoot = fileURLToPath(
  new URL(typeof PATH_TO_PACKAGE_ROOT === "string" ? PATH_TO_PACKAGE_ROOT : "..", import.meta.url),
);

/** Loads a dependency, or a file by its path from the package's root. */
export const requireFromPackage = createRequire(join(packageRoot, "package.json"));
