import { closeSync, openSync } from "node:fs";
import { devNull } from "node:os";
import { requireFromPackage } from "../package-root.js";

/**
 * Loads a dependency at its first use, in a way that can be tried again. A process can be out of file descriptors for a
 * moment, and Node remembers for ever both a failed `import()` and a package.json that it could not open.
 * So nothing is tried without a descriptor, and `require`, which needs only one, takes over from a failed import.
 */
export function lazyPackage<Exports>(name: string, importIt?: () => Promise<Exports>): () => Promise<Exports> {
  let loaded: Exports | undefined;
  const requireDescriptor = () => closeSync(openSync(devNull, "r"));
  return async () => {
    if (!loaded) {
      requireDescriptor();
      loaded = await importIt?.().catch(() => undefined);
    }
    if (!loaded) {
      requireDescriptor();
      loaded = requireFromPackage(name) as Exports;
    }
    return loaded;
  };
}
