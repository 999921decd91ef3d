#!/usr/bin/env node
import { UsageError } from "./arguments.js";
import { runExtract } from "./extract.js";
import { describeError, writeNote } from "./output.js";

type Command = (args: string[]) => Promise<void>;

/** Each other command is loaded when it is used, so that none pays for another's dependencies. */
const commands = new Map<string, Command>([
  ["extract", runExtract],
  ["render", async (args) => (await import("./render.js")).runRender(args)],
  ["ask", async (args) => (await import("./ask.js")).runAsk(args)],
  ["search", async (args) => (await import("./find/search.js")).runSearch(args)],
  ["outline", async (args) => (await import("./find/outline.js")).runOutline(args)],
  ["convert", async (args) => (await import("./convert/command.js")).runConvert(args)],
  ["inspect", async (args) => (await import("./inspect/command.js")).runInspect(args)],
  ["mcp", async (args) => (await import("./mcp.js")).runMcp(args)],
  ["help", ([name = ""]): Promise<void> => run(commands.has(name) && name !== "help" ? [name, "--help"] : ["--help"])],
]);

const exitCodes = new Map<unknown, number>([
  ["format", 3],
  ["password", 4],
  ["budget", 5],
  ["invalid_argument", 2],
]);

function run(args: string[]): Promise<void> {
  const [name = "", ...rest] = args;
  return commands.get(name)?.(rest) ?? runExtract(args);
}

try {
  await run(process.argv.slice(2));
} catch (thrown) {
  const error: NodeJS.ErrnoException = thrown instanceof Error ? thrown : new Error(String(thrown));
  process.exitCode = error instanceof UsageError ? 2 : (exitCodes.get(error.code) ?? 1);
  writeNote(describeError(error));
}
