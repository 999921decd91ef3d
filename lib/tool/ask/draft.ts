import type { NativeLimits } from "../../models/catalog.js";
import { type Model, nameOf } from "../../models/model.js";
import { ModelError } from "../../providers/errors.js";
import type { Part } from "../../providers/types.js";
import { hasText, needsRendering } from "../documents/excerpt.js";
import type { Inspection } from "../documents/session.js";
import { mark, partsOf, textPart } from "../prompt/parts.js";
import type { Reading, Sources } from "./sources.js";

/** What one model is sent before the prompt. */
export type Draft = {
  parts: Part[];
  native: boolean;
  reads: Reading[];
  /** For the caller, about the request as a whole. */
  notes: string[];
  /** Something plainer that the same model may still accept, after it refused this. */
  plainer?: (refusal: ModelError) => Promise<Draft | undefined> | undefined;
};

/** The files themselves for a provider that takes them, and otherwise their extracted pages. */
export async function draftFor(model: Model, sources: Sources): Promise<Draft> {
  const { args } = sources;
  const extract = (...notes: string[]) => extractedDraft(model, (vision) => sources.read(vision), notes);
  if (!model.native || args.extract || args.allPages) return extract();

  for (const name of ["password", "pages"] as const) {
    if (args[name] === undefined) continue;
    const advice = `Set extract to send extracted pages instead, or remove ${name}.`;
    const message = `${name} is not supported with native PDF providers (${nameOf(model)}). ${advice}`;
    throw new ModelError("native_unsupported", message);
  }
  const instead = (why: string) => extract(`${nameOf(model)} was sent extracted pages in place of the PDF: ${why}.`);
  const reads = await sources.inspect();
  const obstacle = obstacleToUpload(reads, model.native);
  if (obstacle) return instead(obstacle);

  const notices = reads.flatMap(({ session: { file }, excerpt }) =>
    excerpt.notices.map((text) => mark(`"${file.name}": ${text}`)),
  );
  const files = reads.map(
    ({ session: { file } }): Part => ({ type: "pdf", name: file.name, bytes: file.bytes as Buffer }),
  );
  return {
    parts: notices.length > 0 ? [...files, textPart(notices.join("\n"))] : files,
    native: true,
    reads,
    notes: [],
    plainer: (refusal) => (refusal.refusesPdf ? instead(`it refused the upload (${refusal.message})`) : undefined),
  };
}

function obstacleToUpload(reads: (Reading & Inspection)[], { maxPdfPages, maxPdfMb, maxRequestMb }: NativeLimits) {
  for (const { session, encrypted, isDynamicForm } of reads) {
    const { file } = session;
    // A provider would read the viewer's notice on its pages, and miss the form's data.
    if (isDynamicForm) return `${JSON.stringify(file.pdf)} keeps its data outside its pages`;
    if (encrypted) return `${JSON.stringify(file.pdf)} is encrypted`;
    if (file.byteLength > maxPdfMb * 1e6) return `${JSON.stringify(file.pdf)} is over its limit of ${maxPdfMb} MB`;
  }
  const pages = reads.reduce((sum, { excerpt }) => sum + excerpt.pageCount, 0);
  if (pages > maxPdfPages) return `${pages} pages are over its limit of ${maxPdfPages}`;
  const megabytes = reads.reduce((sum, { session }) => sum + (session.file.byteLength * 4) / 3e6, 0);
  if (megabytes > maxRequestMb)
    return `a request of ${Math.ceil(megabytes)} MB is over its limit of ${maxRequestMb} MB`;
  return undefined;
}

const anyText = (reads: Reading[]) => reads.some(({ excerpt }) => excerpt.pages.some(hasText));

/** One batch of an `allPages` call. */
export const batchDraft = (model: Model, { session, excerpt }: Reading) =>
  extractedDraft(model, async (vision) => [
    { session, excerpt: vision ? excerpt : await session.withoutImages(excerpt) },
  ]);

async function extractedDraft(
  model: Model,
  read: (vision: boolean) => Promise<Reading[]>,
  notes: string[] = [],
): Promise<Draft> {
  const reads = await read(model.vision);
  if (!model.vision && !anyText(reads) && reads.some(({ excerpt }) => needsRendering(excerpt))) {
    throw new ModelError("no_text", `Model ${nameOf(model)} does not support images and PDF has no extractable text.`);
  }
  const draft = assemble(reads, notes);
  if (!draft.parts.some((part) => part.type === "image")) return draft;
  const retreat = async (refusal: ModelError) => {
    const texts = await read(false);
    const note = `${nameOf(model)} refused the images, and was sent the text (${refusal.message}).`;
    return anyText(texts) ? assemble(texts, [...notes, note]) : undefined;
  };
  return { ...draft, plainer: (refusal) => (refusal.refusesImages ? retreat(refusal) : undefined) };
}

function assemble(reads: Reading[], notes: string[]): Draft {
  const parts = reads.flatMap(({ session, excerpt }, index) =>
    partsOf(session.file.name, excerpt, { index, count: reads.length }),
  );
  return { parts, native: false, reads, notes };
}
