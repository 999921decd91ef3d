// The generated PDFs.
import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { mark, pagesPdf, pdfOf, prose, scanPage, scanPdf } from "../../test/support/documents.js";
import { type PageSpec, PdfWriter, showLines, showText } from "../../test/support/pdf-writer.js";
import { scannedProse } from "../../test/support/scans.js";
import { scratch } from "../installation.js";
import { type Job, textPages } from "../runner/protocol.js";

/** Made once a run, when first needed. */
function generated(name: string, make: () => Buffer): string {
  const path = join(scratch, name);
  mkdirSync(dirname(path), { recursive: true });
  if (!existsSync(path)) writeFileSync(path, make());
  return path;
}

const fullPage = (page: number): PageSpec => ({
  content: showText(mark(page), 72, 740, 16, "F2") + showLines(prose(45, page)),
});

const reportPdf = (pages: number) => pagesPdf(...Array.from({ length: pages }, (_, index) => fullPage(index + 1)));

export const report = (pages: number): Job => ({
  path: generated(`report-${pages}.pdf`, () => reportPdf(pages)),
  pages,
});

export async function scannedReport(pages: number): Promise<Job> {
  const bytes = await scannedProse(pages, 30);
  return { path: generated(`scanned-report-${pages}.pdf`, () => bytes), pages };
}

/** Like a deck of slides that was exported as pictures. Each is noise, which does not compress. */
export function pictureBook(megabytes: number): Job {
  const side = Math.round(Math.sqrt((megabytes * 1e6) / textPages));
  const make = () => {
    const writer = new PdfWriter();
    for (let page = 0; page < textPages; page++) {
      writer.page(scanPage(writer, { width: side, height: side, grey: randomBytes(side * side) }));
    }
    return writer.finish();
  };
  return { path: generated(`pictures-${megabytes}-mb.pdf`, make), pages: textPages };
}

/** One page, in a file that random bytes fill to that size. */
export const bulkyFile = (megabytes: number, copy = 0): Job => ({
  path: generated(`${megabytes}-mb/${copy}.pdf`, () => pdfOf(["text"], { paddingBytes: megabytes * 1e6 })),
  pages: 1,
});

/** The job names one of the files, and counts the pages of all. */
export function folderOfBulkyFiles(count: number, megabytes: number): Job {
  const [first] = Array.from({ length: count }, (_, copy) => bulkyFile(megabytes, copy));
  return { ...(first as Job), pages: count };
}

/** The folder to run on when the user names none. */
export function sampleFolder(): string {
  for (const pages of [1, 10, 12, 16, 20, 30, 60, 400])
    generated(`samples/report-${pages}.pdf`, () => reportPdf(pages));
  for (const pages of [1, 2, 3, 4]) generated(`samples/scan-${pages}.pdf`, () => scanPdf(pages));
  return join(scratch, "samples");
}
