export type PdfErrorCode =
  | "password"
  | "format"
  | "security"
  | "page_range"
  | "budget"
  | "size_conflict"
  | "destroyed"
  | "timeout"
  | "memory"
  | "crashed"
  | "overloaded";

export type PdfErrorOptions = { cause?: unknown; detail?: string };

/** Messages that clawpdf has are kept word for word, so what we know beyond them is in `file` and `detail`. */
export class PdfError extends Error {
  readonly code: PdfErrorCode;
  /** The path or URL, when the input was one. */
  declare file?: string;
  /** The particular cause, such as "the file is empty". */
  declare readonly detail?: string;

  constructor(code: PdfErrorCode, message: string, options: PdfErrorOptions = {}) {
    super(message, options);
    this.name = new.target.name;
    this.code = code;
    if (options.detail !== undefined) this.detail = options.detail;
  }

  /** One line for a person: the file, the message and the particular cause. */
  describe(file = this.file): string {
    const message = withDetail(this);
    return file === undefined || message.includes(file) ? message : `${file}: ${message}`;
  }
}

export const withDetail = ({ message, detail }: PdfError) => (detail ? `${message} (${detail})` : message);

export const pageFailure = (page: number, options: PdfErrorOptions) =>
  new PdfFormatError(`Failed to load PDF page ${page}`, options);

export class PdfPasswordError extends PdfError {
  constructor(message = "PDF password is required or incorrect", options?: PdfErrorOptions) {
    super("password", message, options);
  }
}

export class PdfFormatError extends PdfError {
  constructor(message = "Input is not a valid PDF or is corrupted", options?: PdfErrorOptions) {
    super("format", message, options);
  }
}

export class PdfSecurityError extends PdfError {
  constructor(message = "PDF security handler is unsupported", options?: PdfErrorOptions) {
    super("security", message, options);
  }
}

export class PdfPageRangeError extends PdfError {
  constructor(
    readonly requested: number,
    readonly pageCount: number,
  ) {
    super("page_range", `Page ${requested} is outside 1..${pageCount}`);
  }
}

export class PdfBudgetError extends PdfError {
  constructor(
    readonly limit: "maxPixels" | "maxDimension" | "maxTextChars" | "renderPixels" | "fetchMaxBytes",
    readonly value: number,
    message = `${limit} budget exceeded: ${value}`,
  ) {
    super("budget", message);
  }
}

export class PdfDestroyedError extends PdfError {
  constructor(message = "PDF resource has been destroyed") {
    super("destroyed", message);
  }
}

export const noRoom = (cause: Error) =>
  new PdfError("overloaded", `The system has no room for another PDF: ${cause.message}`, { cause });
