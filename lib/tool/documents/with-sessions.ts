import pLimit from "p-limit";
import { PdfError } from "../../engine/errors.js";
import type { PdfEngine } from "../../engine/types.js";
import { openPdf } from "../../index.js";
import type { Limits } from "../../models/limits.js";
import { loadPdf } from "../../references/load.js";
import type { Reference, ReferencePolicy } from "../../references/reference.js";
import { namingFile } from "./open.js";
import { DocumentSession } from "./session.js";

export type SessionOptions = {
  policy: ReferencePolicy;
  engine?: PdfEngine;
  limits: Pick<Limits, "ocr">;
  /** Of each file. */
  maxBytes: number;
  password?: string;
  /** Keep a copy of each file in `file.bytes`, to upload. */
  keepBytes?: boolean;
  signal: AbortSignal;
};

const concurrentLoads = 4;

/** Loads and opens the PDFs of one call, for as long as `use` runs. */
export async function withSessions<T>(
  references: readonly Reference[],
  options: SessionOptions,
  use: (sessions: DocumentSession[]) => Promise<T>,
): Promise<T> {
  const limit = pLimit(concurrentLoads);
  const opening = references.map((reference) => limit(() => openSession(reference, options)));
  try {
    return await use(await Promise.all(opening));
  } finally {
    limit.clearQueue();
    for (const session of opening) session.then(({ document }) => document.destroy()).catch(() => {});
  }
}

async function openSession(reference: Reference, options: SessionOptions): Promise<DocumentSession> {
  const { policy, engine, limits, maxBytes, password, keepBytes, signal } = options;
  const { bytes, ...names } = await loadPdf(reference, policy, { maxBytes, signal });
  try {
    const opening = { password, signal, borrow: true };
    const document = await (engine ? engine.open(bytes, opening) : openPdf(bytes, opening));
    const file = { ...names, byteLength: bytes.length, ...(keepBytes && { bytes }) };
    return new DocumentSession(file, document, { signal, ocr: limits.ocr });
  } catch (error) {
    throw error instanceof PdfError ? namingFile(error, names.pdf, password) : error;
  }
}
