/** The hyphenated codes, `max_bytes`, `http_error` and `fetch_failed` are OpenClaw's. */
export type PdfReferenceErrorCode =
  | "unsupported_pdf_reference"
  | "invalid-path"
  | "path-not-allowed"
  | "not-found"
  | "not-file"
  | "unreadable"
  | "max_bytes"
  | "http_error"
  | "fetch_failed"
  | "format";

/** A reference that may not be read, cannot be read, or is not a PDF. */
export class PdfReferenceError extends Error {
  override readonly name = "PdfReferenceError";

  constructor(
    readonly code: PdfReferenceErrorCode,
    readonly file: string,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export function tooLarge(file: string, maxBytes: number): PdfReferenceError {
  const limit = `${Number((maxBytes / 2 ** 20).toPrecision(4))} MB`;
  return new PdfReferenceError("max_bytes", file, `${file}: the file exceeds the ${limit} size limit (maxBytesMb)`);
}
