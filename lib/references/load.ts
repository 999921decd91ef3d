import { basename } from "node:path";
import { download } from "./download.js";
import { PdfReferenceError } from "./errors.js";
import { assertPdf } from "./file-type.js";
import { readLocalFile } from "./local-file.js";
import {
  type FileReference,
  fileName,
  type LoadOptions,
  type Reference,
  type ReferencePolicy,
  stagedPath,
} from "./reference.js";

export type LoadedPdf = {
  /** How results and errors name it. */
  pdf: string;
  rewrittenFrom?: string;
  /** How a model is told of it. */
  name: string;
  bytes: Buffer;
};

/** Reads one reference under the policy, and checks that it is a PDF. */
export async function loadPdf(reference: Reference, policy: ReferencePolicy, options: LoadOptions): Promise<LoadedPdf> {
  options.signal?.throwIfAborted();
  const loaded = await read(reference, policy, options);
  options.hold?.(loaded.bytes.length);
  assertPdf(loaded.bytes, loaded.pdf);
  return { ...loaded, name: fileName(reference) };
}

async function read(reference: Reference, policy: ReferencePolicy, options: LoadOptions) {
  const { maxBytes, signal } = options;
  // A host's reader does not say how large a file is until it has read it.
  if (policy.load) options.hold?.(maxBytes);
  const hosted = policy.load?.(reference, { maxBytes, signal });
  if (hosted) return { pdf: reference.pdf, bytes: await hosted };
  if ("url" in reference) return { pdf: reference.pdf, bytes: await download(reference, policy, options) };
  try {
    return await readFile(reference, options);
  } catch (error) {
    const root = policy.sandbox && reference.roots?.[0];
    if (!root || !hasCode(error, "path-not-allowed")) throw error;
    // A host stages a message's attachments in the sandbox, while the model still knows them by their host paths.
    const path = stagedPath(root, basename(reference.path));
    const staged = { pdf: path, path, roots: [root], rewrittenFrom: reference.pdf };
    return readFile(staged, options).catch((second) => {
      throw hasCode(second, "not-found") ? error : second;
    });
  }
}

async function readFile(reference: FileReference, options: LoadOptions): Promise<Omit<LoadedPdf, "name">> {
  const { pdf, rewrittenFrom } = reference;
  try {
    return { pdf, ...(rewrittenFrom && { rewrittenFrom }), bytes: await readLocalFile(reference, options) };
  } catch (cause) {
    if (!rewrittenFrom || !hasCode(cause, "not-found")) throw cause;
    const message = `Sandbox media reference is not staged: ${rewrittenFrom}`;
    throw new PdfReferenceError("not-found", rewrittenFrom, message, { cause });
  }
}

const hasCode = (error: unknown, code: PdfReferenceError["code"]) =>
  error instanceof PdfReferenceError && error.code === code;
