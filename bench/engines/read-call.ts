// One call of pdf_read, by whichever way it goes.
import { type Job, mostFileMb } from "../runner/protocol.js";

export const readArguments = ({ path, pages }: Job) => ({
  pdf: path,
  pages: `1-${pages}`,
  images: false,
  maxBytesMb: mostFileMb,
});

export const textOf = (content: readonly { type: string; text?: string }[]) =>
  content.map(({ text = "" }) => text).join("\n");
