import { checkSpareDescriptor, requireFromPackage } from "../package-root.js";

/**
 * Loads a dependency at its first use, in a way that can be tried again. A process can be out of file descriptors for a
 * moment, and Node remembers a failed `import()` for ever. So `require`, which needs only one, takes over from that.
 */
export function lazyPackage<Exports>(name: string, importIt?: () => Promise<Exports>): () => Promise<Exports> {
  let loaded: Exports | undefined;
  return async () => {
    if (!loaded) {
      checkSpareDescriptor();
      loaded = (await importIt?.().catch(() => undefined)) ?? requireFromPackage<Exports>(name);
    }
    return loaded;
  };
}
