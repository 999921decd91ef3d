// Whole programs, each timed from its start to its first output.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { text as readAll } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { cli, type Job, type Operation, unlimited } from "../runner/protocol.js";

const beside = (url: string, path: string) => fileURLToPath(new URL(path, url));
const printText = beside(import.meta.url, "print-text.js");
const peer = (name: string) => beside(import.meta.resolve(name), "cli.js");

const program =
  (argumentsFor: (job: Job) => string[]): Operation =>
  async (job) => {
    const args = argumentsFor(job);
    const start = performance.now();
    const child = spawn(process.execPath, args, { stdio: ["ignore", "pipe", "pipe"] });
    let text = "";
    let elapsedMs: number | undefined;
    child.stdout.setEncoding("utf8").on("data", (chunk) => {
      elapsedMs ??= performance.now() - start;
      text += chunk;
    });
    const [errors, [status]] = await Promise.all([readAll(child.stderr), once(child, "close")]);
    if (status !== 0) throw new Error(errors);
    return { text, elapsedMs };
  };

const library = (adapter: string) => program(({ path, pages }) => [printText, adapter, "text", path, `${pages}`]);

export const pincerLibrary = library("pdf-pincer");
export const clawpdfLibrary = library("clawpdf");
export const liteparseLibrary = library("liteparse");
export const mupdfLibrary = library("mupdf");
export const pdfjsLibrary = library("pdfjs");

const extractArguments = ({ path, pages }: Job) => [
  path,
  "--max-pages",
  `${pages}`,
  "--max-text-chars",
  `${unlimited}`,
];

export const pincerCli = program((job) => [cli, ...extractArguments(job)]);
export const pincerMarkdownCli = program((job) => [cli, ...extractArguments(job), "--format=markdown"]);

/** It prints nothing, so it is timed to its end. */
export const pincerConvert: Operation = async (job) => {
  const folder = mkdtempSync(beside(import.meta.url, "converted-"));
  try {
    await program(({ path }) => [cli, "convert", path, "--quiet", "--output-dir", folder])(job);
    return {
      text: readdirSync(folder)
        .map((name) => readFileSync(join(folder, name), "utf8"))
        .join(""),
    };
  } finally {
    rmSync(folder, { recursive: true });
  }
};

export const clawpdfCli = program((job) => [peer("clawpdf"), ...extractArguments(job)]);
export const liteparseCli = program(({ path, pages }) => [
  peer("@llamaindex/liteparse"),
  ...["parse", path, "--no-ocr", "--quiet", "--format=text", `--max-pages=${pages}`],
]);
