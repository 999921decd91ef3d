import { PdfReferenceError } from "./errors.js";

// PDFium, like Acrobat, accepts a header that starts anywhere in the first kilobyte.
const headerSearchBytes = 1024 + "%PDF-".length;

/** What people most often get in place of a PDF. */
const lookalikes: [start: RegExp, kind: string][] = [
  [/<(!doctype html|html|head|body|script)\b/i, "an HTML page, such as a login or error page"],
  [/^\s*</, "an XML document"],
  [/^\s*[{[]/, "JSON"],
  [/^version https:\/\/git-lfs/, "a Git LFS pointer"],
  [/^JVBERi0/, "base64 text, which must be decoded first"],
  [/^%!PS/, "a PostScript file"],
  [/^PK/, "a ZIP archive or an Office document"],
  [/^\xd0\xcf/, "an Office document"],
  [/^.\x8b/, "a gzip archive"],
  [/^\x89PNG/, "a PNG image"],
  [/^\xff\xd8\xff/, "a JPEG image"],
  [/^(GIF8|II\*|MM\0\*|RIFF....WEBP)/s, "an image"],
  [/^[^\0]*$/, "plain text"],
];

/** Providers refuse a file without this, though the engine can often repair one. */
export const hasPdfHeader = (bytes: Buffer) => bytes.subarray(0, headerSearchBytes).includes("%PDF-");

/** Its header is lost, or lies behind other bytes. An archive that holds a PDF is not one. */
function isDamagedPdf(bytes: Buffer, start: string): boolean {
  if (/^(PK|\xd0\xcf|.\x8b|%!PS)/.test(start)) return false;
  return (/\d \d+ obj\b/.test(start) || bytes.includes("%PDF-")) && bytes.includes("endobj");
}

/** The error names the kind of file and quotes none of it, as it may be a secret that a model asked for. */
export function assertPdf(bytes: Buffer, pdf: string): void {
  const start = bytes.toString("latin1", 0, headerSearchBytes).replace(/^\xef\xbb\xbf/, "");
  if (hasPdfHeader(bytes) || isDamagedPdf(bytes, start)) return;
  const kind = lookalikes.find(([pattern]) => pattern.test(start))?.[1] ?? "binary data";
  const message = `Expected PDF but got ${bytes.length === 0 ? "an empty file" : kind}: ${pdf}`;
  throw new PdfReferenceError("format", pdf, message);
}
