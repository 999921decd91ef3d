import { wordNotice } from "../../engine/notices.js";
import { OcrTally } from "../../engine/ocr/notices.js";
import { knownProviders, type NativeLimits } from "../../models/catalog.js";
import { type Model, nameOf } from "../../models/model.js";
import { ModelError } from "../../providers/errors.js";
import type { Part } from "../../providers/types.js";
import { hasPdfHeader } from "../../references/file-type.js";
import { hasText, needsRendering } from "../documents/excerpt.js";
import type { Inspection } from "../documents/session.js";
import { noteLines } from "../prompt/notes.js";
import { partsOf, textPart } from "../prompt/parts.js";
import type { Room } from "./context/budget.js";
import { fitReadings } from "./context/fit.js";
import { mayUpload, type SessionExcerpt, type Sources } from "./sources.js";

/** What one model is sent before the prompt. */
export type Draft = {
  parts: Part[];
  native: boolean;
  readings: SessionExcerpt[];
  /** For the caller, about the request as a whole. */
  notes: string[];
  /** Something plainer that the same model may still accept, after it refused this. */
  plainer?: (refusal: ModelError) => Promise<Material | undefined>;
};

/** What there is for one model to read. It gives as much as a room holds. */
export type Material = (room: Room) => Draft;

/** The files themselves for a model that takes them, and otherwise their extracted pages. */
export async function materialFor(model: Model, sources: Sources): Promise<Material> {
  const extract = (...notes: string[]) => extractedMaterial(model, (vision) => sources.read(vision), notes);
  if (!model.native || !mayUpload(sources.args)) return extract();

  for (const name of ["password", "pages"] as const) {
    if (sources.args[name] === undefined) continue;
    // OpenClaw's tool refuses these with the providers that it sends whole PDFs.
    if (!knownProviders.get(model.provider)?.pdfInput) return extract();
    const advice = `Set extract to send extracted pages instead, or remove ${name}.`;
    const message = `${name} is not supported with native PDF providers (${nameOf(model)}). ${advice}`;
    throw new ModelError("native_unsupported", message);
  }
  const instead = (why: string) => extract(`${nameOf(model)} was sent extracted pages in place of the PDF: ${why}.`);
  const readings = await sources.inspect();
  const obstacle = obstacleToUpload(readings, model.native, model.contextTokens);
  if (obstacle) return instead(obstacle);

  return () => ({
    parts: uploadOf(readings),
    native: true,
    readings,
    notes: [],
    plainer: async (refusal) =>
      refusal.refusesPdf ? instead(`it refused the upload (${refusal.message})`) : undefined,
  });
}

function uploadOf(readings: SessionExcerpt[]): Part[] {
  const files = readings.map(
    ({ session: { file } }): Part => ({ type: "pdf", name: file.name, bytes: file.bytes as Buffer }),
  );
  const notices = readings.flatMap(({ session, excerpt }) => noteLines(excerpt, session.file.name));
  return notices.length > 0 ? [...files, textPart(notices.join("\n"))] : files;
}

function obstacleToUpload(readings: (SessionExcerpt & Inspection)[], limits: NativeLimits, contextTokens?: number) {
  const { maxPdfPages, maxPdfMb, maxRequestMb, minTokensPerPage } = limits;
  for (const { session, excerpt, encrypted, isDynamicForm } of readings) {
    const pdf = JSON.stringify(session.file.pdf);
    // A provider would read the viewer's notice on its pages, and miss the form's data.
    if (isDynamicForm) return `${pdf} keeps its data outside its pages`;
    if (encrypted) return `${pdf} is encrypted`;
    const isCutShort = excerpt.notices.some(({ kind }) => kind === "cut_short");
    if (isCutShort || !hasPdfHeader(session.file.bytes as Buffer)) return `${pdf} is damaged`;
    if (session.file.byteLength > maxPdfMb * 1e6) return `${pdf} is over its limit of ${maxPdfMb} MB`;
  }
  const pages = readings.reduce((sum, { session }) => sum + session.pageCount, 0);
  if (pages > maxPdfPages) return `${pages} pages are over its limit of ${maxPdfPages}`;
  if (contextTokens && pages * minTokensPerPage > contextTokens) {
    return `the pages and their images would not fit in its context window of ${contextTokens} tokens`;
  }
  const megabytes = readings.reduce((sum, { session }) => sum + (session.file.byteLength * 4) / 3e6, 0);
  return megabytes > maxRequestMb
    ? `a request of ${Math.ceil(megabytes)} MB is over its limit of ${maxRequestMb} MB`
    : undefined;
}

const anyText = (readings: SessionExcerpt[]) => readings.some(({ excerpt }) => excerpt.pages.some(hasText));

export async function extractedMaterial(
  model: Model,
  read: (vision: boolean) => Promise<SessionExcerpt[]>,
  notes: string[] = [],
): Promise<Material> {
  const readings = await read(model.vision);
  if (!model.vision && !anyText(readings) && readings.some(({ excerpt }) => needsRendering(excerpt))) {
    const ocrFailures = readings.flatMap(({ excerpt }) => new OcrTally(excerpt.pages).notices().map(wordNotice));
    const message = `Model ${nameOf(model)} does not support images and PDF has no extractable text.`;
    throw new ModelError("no_text", [message, ...ocrFailures].join(" "));
  }
  const withoutImages = async (refusal: ModelError) => {
    const texts = refusal.refusesImages ? await read(false) : [];
    const note = `${nameOf(model)} refused the images, and was sent the text (${refusal.message}).`;
    return anyText(texts) ? (room: Room) => draftOf(texts, room, [...notes, note]) : undefined;
  };
  return (room) => {
    const draft = draftOf(readings, room, notes);
    return draft.parts.some((part) => part.type === "image") ? { ...draft, plainer: withoutImages } : draft;
  };
}

const partsFor = (readings: SessionExcerpt[]) =>
  readings.flatMap(({ session, excerpt }, index) =>
    partsOf(session.file.name, excerpt, { index, count: readings.length }),
  );

function draftOf(all: SessionExcerpt[], room: Room, notes: string[]): Draft {
  const readings = fitReadings(all, room, partsFor);
  return { parts: partsFor(readings), native: false, readings, notes };
}
