/** A config that cannot be read, or holds a bad value. The message names the key and never quotes a value. */
export class PdfConfigError extends Error {
  override readonly name = "PdfConfigError";
  readonly code = "invalid_config";
}
