import { type ExtractedPage, extractPdf } from "pdf-pincer";
import { type PageSpec, PdfWriter } from "../support/pdf-writer.js";

/** It may give catalog entries along with the page. */
export type BuildPage = (writer: PdfWriter) => PageSpec & { catalog?: string };

/** A one-page file. */
export function fileOf(build: BuildPage) {
  const writer = new PdfWriter();
  const { catalog, ...page } = build(writer);
  writer.page(page);
  return writer.finish({ catalog });
}

export const pageOf = async (build: BuildPage) =>
  (await extractPdf(fileOf(build), { mode: "text", inspect: true })).pages[0] as ExtractedPage;

export const linesOf = async (build: BuildPage) => (await pageOf(build)).text.split("\r\n");
