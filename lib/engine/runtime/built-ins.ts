// Ways to Node's built-ins that load nothing more. An `import` of one builds a module and evaluates all its lazy exports,
// and the first use of `performance` loads perf_hooks: together, a tenth of a program's start on Node 24.

export const util = process.getBuiltinModule("node:util");
export const fs = process.getBuiltinModule("node:fs");
export const timers = process.getBuiltinModule("node:timers");
export const { channel } = process.getBuiltinModule("node:diagnostics_channel");
export const { availableParallelism } = process.getBuiltinModule("node:os");
export const { dirname, join, resolve } = process.getBuiltinModule("node:path");
export const { fileURLToPath, pathToFileURL } = process.getBuiltinModule("node:url");

/** Monotonic. */
export const nowMs = () => process.uptime() * 1000;
