const { closeSync, openSync } = process.getBuiltinModule("node:fs");
const { join } = process.getBuiltinModule("node:path");
const { fileURLToPath } = process.getBuiltinModule("node:url");
const { createRequire } = process.getBuiltinModule("node:module");

/** This file is one folder down as a source, and two as part of a chunk in dist/. The bundler sets which. */
declare const PATH_TO_PACKAGE_ROOT: string | undefined;

export const packageRoot = fileURLToPath(
  new URL(typeof PATH_TO_PACKAGE_ROOT === "string" ? PATH_TO_PACKAGE_ROOT : "..", import.meta.url),
);

const require = createRequire(join(packageRoot, "package.json"));

/** Throws if the process is out of file descriptors. Node remembers for ever a package.json that it could not open. */
export const checkSpareDescriptor = () => closeSync(openSync(packageRoot, "r"));

/** Loads a dependency, or a file by its path from the package's root. Unlike `import()`, it can be tried again. */
export function requireFromPackage<Exports>(name: string): Exports {
  checkSpareDescriptor();
  return require(name);
}
