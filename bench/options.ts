import { statSync } from "node:fs";
import { resolve } from "node:path";
import { parseArguments, positiveInteger, UsageError } from "../lib/cli/arguments.js";
import { engines } from "./entry.js";
import { scenarios } from "./scenarios/index.js";
import { longScenarios } from "./scenarios/long.js";
import { toPattern } from "./work/workload.js";

export const help = `Usage: npm run bench -- [folder] [flags]

Compares pdf-pincer with its peers on the folder's PDFs, or on generated ones.

  --long <folder>      Also run the long-* scenarios, on the long documents there
  --long-pages <n>     Take at most this many pages of each for text and Markdown. Default: all
  --only <list>        ${Object.keys(scenarios).join(",")}
  --engines <list>     ${engines.join(",")}
  --rounds <n>         Timed rounds. Default: 5 to 11, by how long they take
  --exclude <pattern>  Leave out files whose path holds this; * is any characters. May be repeated
  --max-files <n>      Take at most this many PDFs, evenly spread. Default 100
  --quality <folder>   Also score Markdown against the ground truth there
  --reach <folder>     Also measure how often one call sends the evidence for the questions there
  --out <folder>       Where results.md, results.json and chart.svg go. Default: .cache/bench/results`;

const flags = {
  long: { type: "string" },
  "long-pages": { type: "string" },
  only: { type: "string", multiple: true },
  engines: { type: "string", multiple: true },
  rounds: { type: "string" },
  exclude: { type: "string", multiple: true },
  "max-files": { type: "string" },
  quality: { type: "string" },
  reach: { type: "string" },
  out: { type: "string" },
  help: { type: "boolean", short: "h" },
} as const;

function subset<Name extends string>(flag: string, given: string[] | undefined, all: readonly Name[]): Name[] {
  const names = given?.flatMap((list) => list.toLowerCase().match(/[^\s,]+/g) ?? list) ?? all;
  const unknown = names.find((name) => !all.includes(name as Name));
  if (unknown !== undefined) throw new UsageError(`--${flag} takes some of ${all.join(", ")}; got "${unknown}"`);
  return all.filter((name) => names.includes(name));
}

/** Paths are relative to `cwd`. */
export function parseOptions(args: string[], cwd: string) {
  const { values, positionals } = parseArguments(args, flags);
  if (positionals.length > 1) throw new UsageError(`Expected one folder; got ${positionals.join(", ")}`);
  const existingFolder = (path: string | undefined) => {
    if (path === undefined) return undefined;
    if (statSync(resolve(cwd, path), { throwIfNoEntry: false })?.isDirectory()) return resolve(cwd, path);
    throw new UsageError(`${resolve(cwd, path)} is not a folder`);
  };
  const only = subset("only", values.only, Object.keys(scenarios)).filter((name) => {
    if (values.long !== undefined || !(name in longScenarios)) return true;
    if (values.only) throw new UsageError(`${name} needs --long <folder>`);
    return false;
  });
  return {
    help: values.help,
    folder: existingFolder(positionals[0]),
    long: existingFolder(values.long),
    longPages: positiveInteger("long-pages", values["long-pages"]),
    only,
    engines: subset("engines", values.engines, engines),
    rounds: positiveInteger("rounds", values.rounds),
    exclude: (values.exclude ?? []).map(toPattern),
    maxFiles: positiveInteger("max-files", values["max-files"]) ?? 100,
    quality: existingFolder(values.quality),
    reach: existingFolder(values.reach),
    out: values.out === undefined ? undefined : resolve(cwd, values.out),
  };
}

export type Options = ReturnType<typeof parseOptions>;
