// What OCR read of recent PDFs, kept between calls. Every call still loads its file under the reference policy, and only
// then can it name an entry.
import { createHash } from "node:crypto";
import { setImmediate } from "node:timers/promises";
import type { OcrStore } from "../../engine/ocr/store.js";

/** About a millisecond of hashing, after which the event loop gets a turn. */
const pieceBytes = 2 ** 20;
/** What the maps and a buffer take for each page, besides its data. */
const entryBytes = 500;

export async function cacheKeyOf(bytes: Uint8Array, password = ""): Promise<string> {
  const hash = createHash("sha256").update(JSON.stringify(password));
  for (let start = 0; start < bytes.length; start += pieceBytes) {
    if (start > 0) await setImmediate();
    hash.update(bytes.subarray(start, start + pieceBytes));
  }
  return hash.digest("base64");
}

type CachedPdf = { pages: Map<string, Buffer>; bytes: number };

export class OcrCache {
  /** The least recently used comes first. */
  readonly #pdfs = new Map<string, CachedPdf>();
  #bytes = 0;

  constructor(private readonly maxBytes: number) {}

  storeFor(pdfKey: string): OcrStore {
    return {
      get: (pageKey) => this.#touch(pdfKey)?.pages.get(pageKey)?.toString(),
      set: (pageKey, json) => this.#add(pdfKey, pageKey, json),
    };
  }

  #touch(key: string, pdf = this.#pdfs.get(key)): CachedPdf | undefined {
    this.#pdfs.delete(key);
    if (pdf) this.#pdfs.set(key, pdf);
    return pdf;
  }

  /** Other PDFs make room. One that fills the cache alone keeps its first pages, which a search would meet first. */
  #add(pdfKey: string, pageKey: string, json: string): void {
    const pdf = this.#pdfs.get(pdfKey) ?? { pages: new Map<string, Buffer>(), bytes: 0 };
    const data = Buffer.alloc(Buffer.byteLength(json), json);
    const bytes = data.length + pageKey.length + entryBytes;
    if (pdf.pages.has(pageKey) || pdf.bytes + bytes > this.maxBytes) return;
    this.#touch(pdfKey, pdf);
    pdf.pages.set(pageKey, data);
    pdf.bytes += bytes;
    this.#bytes += bytes;
    for (const [key, oldest] of this.#pdfs) {
      if (this.#bytes <= this.maxBytes) break;
      this.#pdfs.delete(key);
      this.#bytes -= oldest.bytes;
    }
  }
}

/** One for the process, since a host may create its tools anew for each turn. */
export const ocrCache = new OcrCache(64 * 2 ** 20);
