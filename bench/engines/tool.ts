// The tools. The model is the one on loopback that the harness names in the environment.
import { readdir, readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { createPdfReadTool, createPdfTool, type PdfTool } from "pdf-pincer/tool";
import { limitsOf } from "../../lib/models/limits.js";
import { DocumentSession } from "../../lib/tool/documents/session.js";
import { mostFileMb, type Operation, unlimited } from "../runner/protocol.js";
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

const limits = limitsOf({ defaults: {} } as Parameters<typeof limitsOf>[0]);

/** The engine calls that `ask` makes, and nothing else. */
export const engineAlone: Operation = async ({ path }) => {
  using document = await engine.open(await readFile(path));
  const file = { pdf: path, name: path, byteLength: 0 };
  const session = new DocumentSession(file, document, { signal: new AbortController().signal, ocr: false });
  const { pages } = await session.addImages(await session.readText(limits), limits);
  return { text: pages.map(({ text }) => text).join("\n"), images: pages.flatMap(({ image }) => image?.bytes ?? []) };
};

const reader = createPdfReadTool({ env, config: { agents }, engine, maxReplyChars: unlimited });

export const read: Operation = async (job) => ({ text: textOf((await reader.execute(readArguments(job))).content) });
