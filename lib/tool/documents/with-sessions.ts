import pLimit from "p-limit";
import { PdfDestroyedError, PdfError } from "../../engine/errors.js";
import { DeferredInput } from "../../engine/input/deferred-input.js";
import type { Pool, QueueSlot } from "../../engine/runtime/pool.js";
import type { PdfEngine } from "../../engine/types.js";
import { openPdf } from "../../index.js";
import type { Limits } from "../../models/limits.js";
import { loadPdf } from "../../references/load.js";
import type { Reference, ReferencePolicy } from "../../references/reference.js";
import type { Progress } from "../types.js";
import { cacheKeyOf, ocrCache } from "./ocr-cache.js";
import { DocumentSession, namingFile, type OcrProgress, type PdfFile } from "./session.js";

export type SessionOptions = {
  policy: ReferencePolicy;
  engine?: PdfEngine;
  limits: Pick<Limits, "ocr">;
  /** Of each file. */
  maxBytes: number;
  password?: string;
  /** Keep each file in `file.bytes`, to upload, and open in the engine only once its pages are needed. */
  keepBytes?: boolean;
  signal: AbortSignal;
  /** Counts the pages that OCR goes through for an excerpt. */
  onProgress?: (progress: Progress) => void;
};

const concurrentLoads = 4;
const maxOpenMs = 180_000;
/** In a longer PDF a search reads scans by OCR, but not the pictures among text, which could take it minutes. */
const maxPagesForPictures = 20;

/** The bytes of one call's PDFs. They count against the engine's queue as one, until the call ends. */
class HeldBytes {
  readonly #byFile = new Map<Reference, number>();
  #slot: QueueSlot | undefined;
  #isReleased = false;

  hold(pool: Pool, file: Reference, bytes: number): void {
    if (this.#isReleased) throw new PdfDestroyedError("The call has ended");
    this.#slot ??= pool.reserve();
    this.#byFile.set(file, bytes);
    this.#slot.hold([...this.#byFile.values()].reduce((sum, size) => sum + size));
  }

  release(): void {
    this.#isReleased = true;
    this.#slot?.release();
  }
}

/** Loads and opens the PDFs of one call, for as long as `use` runs. No file is read before the queue has room for it. */
export async function withSessions<T>(
  references: readonly Reference[],
  options: SessionOptions,
  use: (sessions: DocumentSession[]) => Promise<T>,
): Promise<T> {
  const held = new HeldBytes();
  const progress = { pagesDone: 0, pagesTotal: 0 };
  const onOcr: OcrProgress = (pageCount) => {
    progress.pagesTotal += pageCount;
    return () => options.onProgress?.({ ...progress, pagesDone: ++progress.pagesDone });
  };
  const limit = pLimit(concurrentLoads);
  const opening = references.map((reference) => limit(() => openSession(reference, held, onOcr, options)));
  try {
    return await use(await Promise.all(opening));
  } finally {
    limit.clearQueue();
    held.release();
    for (const session of opening) session.then((opened) => opened.close()).catch(() => {});
  }
}

async function openSession(
  reference: Reference,
  held: HeldBytes,
  onOcr: OcrProgress,
  options: SessionOptions,
): Promise<DocumentSession> {
  const { policy, engine, limits, maxBytes, password, keepBytes, signal } = options;
  let file: PdfFile | undefined;
  let cacheKey: Promise<string> | undefined;
  const input = new DeferredInput(async (pool) => {
    const hold = (size: number) => held.hold(pool, reference, size);
    const { bytes, ...names } = await loadPdf(reference, policy, { maxBytes, signal, hold });
    file = { ...names, byteLength: bytes.length, ...(keepBytes && { bytes }) };
    // It is hashed while a worker opens it.
    if (limits.ocr) cacheKey = cacheKeyOf(bytes, password);
    return bytes;
  });
  const opening = { password, signal, deadlineMs: maxOpenMs + (policy.fetchTimeoutMs ?? 0) };
  const open = ({ asInput }: DeferredInput) => (engine ?? { open: openPdf }).open(asInput, opening);
  try {
    const document = await open(input);
    const ocr = cacheKey !== undefined && {
      ...(typeof limits.ocr === "object" && limits.ocr),
      pictures: document.pageCount <= maxPagesForPictures,
      store: ocrCache.storeFor(await cacheKey),
    };
    const session = new DocumentSession(file as PdfFile, document, { signal, ocr }, onOcr);
    const { bytes } = session.file;
    if (bytes) await session.setAside(() => open(new DeferredInput(async () => bytes)));
    return session;
  } catch (error) {
    throw error instanceof PdfError ? namingFile(error, (file ?? reference).pdf, password) : error;
  }
}
