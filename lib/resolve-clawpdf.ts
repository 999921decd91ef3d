import type { ResolveHook } from "node:module";

const replacements = new Map([
  ["clawpdf", new URL("index.js", import.meta.url).href],
  ["clawpdf/adapters", new URL("adapters/index.js", import.meta.url).href],
]);

/** Serves both of Node's hook interfaces, because it returns whatever `next` returns, promise or not. */
export const resolve: ResolveHook = (specifier, context, next) => {
  const url = replacements.get(specifier);
  return url === undefined ? next(specifier, context) : { url, format: "module", shortCircuit: true };
};
