// The tools. The model is the one on loopback that the harness names in the environment.
import { randomUUID } from "node:crypto";
import { readdir, readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { createPdfReadTool, createPdfTool, type PdfTool } from "pdf-pincer/tool";
import { mostFileMb, type Operation, question, textPages, unlimited } from "../runner/protocol.js";
import { engine } from "./pincer-engine.js";
import { readArguments, textOf } from "./read-call.js";

const env: Record<string, string> = JSON.parse(process.env.PINCER_BENCH_MODEL ?? "{}");

const roomy = { maxRequestMb: 1000 };
// The tools keep what OCR has read between calls, which would flatter later rounds. OCR has a scenario of its own.
const agents = { defaults: { pdfOcr: false } };
const config = { agents, models: { providers: { anthropic: roomy, google: roomy } } };
const tool = createPdfTool({ env, config, engine }) as PdfTool;

export const ask: Operation = async ({ path }) => {
  const { content } = await tool.execute({ pdf: path, model: "openai/bench", maxBytesMb: mostFileMb });
  return { text: content[0].text };
};

const plainTool = createPdfTool({ env, engine }) as PdfTool;

/** What OCR has read is kept by content and password, so a new password, which these files ignore, makes it read again. */
const askAnew =
  (pages?: string): Operation =>
  async ({ path }) => {
    const call = { pdf: path, prompt: question, pages, model: "openai/bench", maxBytesMb: mostFileMb };
    return { text: (await plainTool.execute({ ...call, password: randomUUID() })).content[0].text };
  };

export const askByDefault = askAnew();
export const askOfFirstPages = askAnew(`1-${textPages}`);

/** Sends every file in the job's folder, whole. */
const upload =
  (model: string): Operation =>
  async ({ path }) => {
    const pdfs = (await readdir(dirname(path))).map((name) => join(dirname(path), name));
    const { content, details } = await tool.execute({ pdfs, model });
    if (details.error || !details.native) throw new Error("the PDFs were not sent whole");
    return { text: content[0].text };
  };

export const anthropic = upload("anthropic/bench");
export const google = upload("google/bench");

/** What `ask` has the engine do, by the public API: Markdown of 20 pages, then images of those that need one. */
export const engineAlone: Operation = async ({ path }) => {
  using document = await engine.open(await readFile(path));
  const read = await document.extract({ mode: "text", format: "markdown", inspect: true, maxPages: 20 });
  const pages = read.pages.filter(({ needsImage, blank }) => needsImage && !blank).map(({ page }) => page);
  if (pages.length === 0) return { text: read.text };
  const { images } = await document.extract({ mode: "images", pages, image: { dpi: 150, trimMargins: true } });
  return { text: read.text, images: images.map(({ bytes }) => bytes) };
};

const reader = createPdfReadTool({ env, config: { agents }, engine, maxReplyChars: unlimited });

export const read: Operation = async (job) => ({ text: textOf((await reader.execute(readArguments(job))).content) });
