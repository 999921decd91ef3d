// The PDFs that the corpus checks run on: those under $PDF_CORPUS, or else the shared corpus.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { root } from "../../scripts/programs.js";

const { PDF_CORPUS } = process.env;

export const corpusFolder = resolve(root, PDF_CORPUS || "../shared/corpus");

/** Options for a test that needs particular files of ../shared, or its ground truth. */
export const sharedOnly = { skip: Boolean(PDF_CORPUS) && "it needs ../shared" };

const manifest = join(corpusFolder, "manifest.json");

type CorpusFile = { file: string; password?: string; class?: string; pages?: number };

export const corpusFiles: CorpusFile[] = existsSync(manifest)
  ? JSON.parse(readFileSync(manifest, "utf8"))
  : readdirSync(corpusFolder, { recursive: true, encoding: "utf8" })
      .filter((file) => /\.pdf$/i.test(file))
      .map((file) => ({ file }));
