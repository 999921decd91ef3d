import { checkSpareDescriptor, requireFromPackage } from "../package-root.js";

/**
 * Loads a large dependency at its first use. `import()` lets other work run meanwhile, but it opens many files at once,
 * and stays failed for ever if the process was short of descriptors. `require` then takes over.
 */
export function lazyPackage<Exports>(name: string, importIt: () => Promise<Exports>): () => Promise<Exports> {
  let loaded: Exports | undefined;
  return async () => {
    if (!loaded) checkSpareDescriptor();
    loaded ??= await importIt().catch(() => requireFromPackage<Exports>(name));
    return loaded;
  };
}
