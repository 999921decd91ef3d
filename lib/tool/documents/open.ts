import { PdfError, PdfPasswordError } from "../../engine/errors.js";
import type { PdfDocument, PdfEngine } from "../../engine/types.js";
import { openPdf } from "../../index.js";
import type { LoadedPdf } from "../../references/load.js";

export type OpenOptions = { engine?: PdfEngine; password?: string; signal?: AbortSignal };

/** Opens a PDF for as long as `use` runs. Any engine error comes out with the file and the cause in its message. */
export async function withDocument<T>(
  { pdf, bytes }: LoadedPdf,
  { engine, password, signal }: OpenOptions,
  use: (document: PdfDocument) => Promise<T>,
): Promise<T> {
  let document: PdfDocument | undefined;
  try {
    const options = { password, signal, borrow: true };
    document = await (engine ? engine.open(bytes, options) : openPdf(bytes, options));
    return await use(document);
  } catch (error) {
    throw error instanceof PdfError ? namingFile(error, pdf, password) : error;
  } finally {
    document?.destroy();
  }
}

/** An agent sees only an error's top message. */
export function namingFile(cause: PdfError, file: string, password?: string): PdfError {
  if (cause.file === file) return cause;
  const spaces = password?.trim() === password ? "" : ", which begins or ends with white space,";
  const advice = password ? `The password given${spaces} does not open it.` : "It is locked: give its password.";
  const error =
    cause.code === "password"
      ? new PdfPasswordError(`${file}: ${cause.message}. ${advice}`, { cause })
      : new PdfError(cause.code, cause.describe(file), { cause });
  error.file = file;
  return error;
}
