import type { Summary } from "./runtime/document-reply.js";
import type { PdfMetadata } from "./types.js";

const pdfDate = /^\s*(?:D:?)?(\d{4})(\d\d)?(\d\d)?(\d\d)?(\d\d)?(\d\d)?(?:([+-])(\d\d)['":]?(\d\d)?)?/;

/** Reads `D:20240102030405+05'00'`. Any tail may be missing, and a time with no zone counts as UTC. */
export function parsePdfDate(text: string): Date | undefined {
  const match = pdfDate.exec(text);
  // Without its prefix, only a full date can be told from other things that start with four digits.
  if (!match || (!text.trimStart().startsWith("D") && !match[3])) return undefined;
  const [, year, month = 1, day = 1, hour = 0, minute = 0, second = 0, sign, zoneHours = 0, zoneMinutes = 0] = match;
  const zone = match[6] || match[5] ? (sign === "-" ? -1 : 1) * (Number(zoneHours) * 60 + Number(zoneMinutes)) : 0;
  return new Date(
    Date.UTC(Number(year), Number(month) - 1, Number(day), Number(hour), Number(minute) - zone, Number(second)),
  );
}

export function toMetadata({ metadata }: Summary): PdfMetadata {
  const entries = Object.entries({
    title: metadata.Title,
    author: metadata.Author,
    subject: metadata.Subject,
    keywords: metadata.Keywords,
    creator: metadata.Creator,
    producer: metadata.Producer,
    creationDate: parsePdfDate(metadata.CreationDate),
    modificationDate: parsePdfDate(metadata.ModDate),
  } satisfies PdfMetadata);
  return Object.fromEntries(entries.filter(([, value]) => value));
}
