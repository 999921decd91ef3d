import type { ModelErrorCode } from "../providers/errors.js";
import type { Attempt } from "./types.js";

export type PdfToolErrorCode = "invalid_argument" | "all_models_failed" | ModelErrorCode;

/** Bad arguments, or no answer from any model. */
export class PdfToolError extends Error {
  override readonly name = "PdfToolError";
  readonly attempts: Attempt[];

  constructor(
    readonly code: PdfToolErrorCode,
    message: string,
    options: ErrorOptions & { attempts?: Attempt[] } = {},
  ) {
    super(message, options);
    this.attempts = options.attempts ?? [];
  }
}
