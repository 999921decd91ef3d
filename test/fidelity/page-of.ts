import { extractPdf } from "pdf-pincer";
import { PdfWriter } from "../support/pdf-writer.js";

/** A one-page file. `build` gets the writer, and may give catalog entries along with the page. */
export function fileOf(build) {
  const writer = new PdfWriter();
  const { catalog, ...page } = build(writer);
  writer.page(page);
  return writer.finish({ catalog });
}

export const pageOf = async (build) => (await extractPdf(fileOf(build), { mode: "text", inspect: true })).pages[0];

export const linesOf = async (build) => (await pageOf(build)).text.split("\r\n");
