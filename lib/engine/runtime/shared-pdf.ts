import { noRoom, PdfError } from "../errors.js";
import type { OcrStore } from "../ocr/store.js";
import { addon, type DocumentHandle } from "./addon.js";
import type { Call } from "./calls.js";
import type { Bookmark, Summary } from "./document-reply.js";
import { Job, only } from "./job.js";
import type { Pool } from "./pool.js";

const maxInputBytes = 2 ** 31;

export function checkInputSize(byteLength: number): void {
  if (byteLength > maxInputBytes) throw new PdfError("budget", "The PDF is larger than the limit of 2 GiB");
}

/** A PDF's bytes in memory that the pool's workers can read. */
export class SharedPdf {
  readonly handle: DocumentHandle;
  /** Kept by whoever reads them first, since a long outline takes as long as twenty pages. */
  bookmarks: Bookmark[] | undefined;
  ocrDataDir: string | undefined;
  /** Only a document that stays open has one. */
  ocrStore: OcrStore | undefined;
  #summary: Summary | undefined;

  constructor(
    readonly pool: Pool,
    byteLength: number,
    password: string,
    readonly file?: string,
  ) {
    this.handle = withSystemResources(() => addon.createDocument(pool.handle, byteLength, password));
  }

  write(offset: number, bytes: Uint8Array): void {
    withSystemResources(() => addon.writeDocument(this.handle, offset, bytes));
  }

  /** Parses the document, or throws why it cannot. Jobs submitted meanwhile start on other workers. */
  async open(call: Call): Promise<Summary> {
    this.#summary ??= only(await new Job(this, [{ operation: "open" }], call).results());
    return this.#summary;
  }

  nameFileIn(error: PdfError): PdfError {
    if (this.file !== undefined) error.file = this.file;
    return error;
  }

  /** Cancels its jobs. Safe to repeat. */
  close(): void {
    addon.closeDocument(this.handle);
  }
}

/** The addon gives a `status` to what the system refused, and none to an argument of the wrong type. */
export function withSystemResources<T>(allocate: () => T): T {
  try {
    return allocate();
  } catch (error) {
    throw Object.hasOwn(error as Error, "status") ? noRoom(error as Error) : error;
  }
}
