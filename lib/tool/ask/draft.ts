import { dynamicFormNotice } from "../../engine/notices.js";
import type { NativeLimits } from "../../models/catalog.js";
import { type Model, nameOf } from "../../models/model.js";
import { ModelError } from "../../providers/errors.js";
import type { Part } from "../../providers/types.js";
import type { Arguments } from "../arguments.js";
import { hasText, needsRendering, withoutImages } from "../documents/excerpt.js";
import type { FileExcerpt, Inspected, Sources } from "../documents/sources.js";
import { mark, partsOf, textPart } from "../prompt/parts.js";

/** What one model is sent before the prompt. */
export type Draft = {
  parts: Part[];
  native: boolean;
  reads: FileExcerpt[];
  /** For the caller, about the request as a whole. */
  notes: string[];
  /** Something plainer that the same model may still accept, after it refused this. */
  plainer?: (refusal: ModelError) => Promise<Draft> | Draft | undefined;
};

/** The files themselves for a provider that takes them, and otherwise their extracted pages. */
export async function draftFor(model: Model, sources: Sources, args: Arguments): Promise<Draft> {
  const extract = async (...notes: string[]) => extractedDraft(model, await sources.read(model.vision), notes);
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

  const notices = reads.flatMap(({ file, excerpt }) => excerpt.notices.map((text) => mark(`"${file.name}": ${text}`)));
  const files = reads.map(({ file: { name, bytes } }): Part => ({ type: "pdf", name, bytes }));
  return {
    parts: notices.length > 0 ? [...files, textPart(notices.join("\n"))] : files,
    native: true,
    reads,
    notes: [],
    plainer: (refusal) => (refusal.refusesPdf ? instead(`it refused the upload (${refusal.message})`) : undefined),
  };
}

function obstacleToUpload(reads: Inspected[], { maxPdfPages, maxPdfMb, maxRequestMb }: NativeLimits) {
  for (const { file, encrypted, excerpt } of reads) {
    // A provider would read the viewer's notice on its pages, and miss the form's data.
    const isDynamicForm = excerpt.notices.includes(dynamicFormNotice);
    if (isDynamicForm) return `${JSON.stringify(file.pdf)} keeps its data outside its pages`;
    if (encrypted) return `${JSON.stringify(file.pdf)} is encrypted`;
    if (file.bytes.length > maxPdfMb * 1e6) return `${JSON.stringify(file.pdf)} is over its limit of ${maxPdfMb} MB`;
  }
  const pages = reads.reduce((sum, { excerpt }) => sum + excerpt.pageCount, 0);
  if (pages > maxPdfPages) return `${pages} pages are over its limit of ${maxPdfPages}`;
  const megabytes = reads.reduce((sum, { file }) => sum + (file.bytes.length * 4) / 3e6, 0);
  if (megabytes > maxRequestMb)
    return `a request of ${Math.ceil(megabytes)} MB is over its limit of ${maxRequestMb} MB`;
  return undefined;
}

const anyText = (reads: FileExcerpt[]) => reads.some(({ excerpt }) => excerpt.pages.some(hasText));

export function extractedDraft(model: Model, reads: FileExcerpt[], notes: string[] = []): Draft {
  const textOnly = () => reads.map(({ file, excerpt }) => ({ file, excerpt: withoutImages(excerpt) }));
  if (!model.vision) {
    if (anyText(reads) || !reads.some(({ excerpt }) => needsRendering(excerpt))) return assemble(textOnly(), notes);
    throw new ModelError("no_text", `Model ${nameOf(model)} does not support images and PDF has no extractable text.`);
  }
  const draft = assemble(reads, notes);
  if (!anyText(reads) || !draft.parts.some((part) => part.type === "image")) return draft;
  const retreat = (refusal: ModelError) =>
    assemble(textOnly(), [
      ...notes,
      `${nameOf(model)} refused the images, and was sent the text (${refusal.message}).`,
    ]);
  return { ...draft, plainer: (refusal) => (refusal.refusesImages ? retreat(refusal) : undefined) };
}

function assemble(reads: FileExcerpt[], notes: string[]): Draft {
  const parts = reads.flatMap(({ file, excerpt }, index) =>
    partsOf(file.name, excerpt, { index, count: reads.length }),
  );
  return { parts, native: false, reads, notes };
}
