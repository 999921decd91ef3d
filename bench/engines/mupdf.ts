import { ColorSpace, Document, Matrix, type Page } from "mupdf";
import { dpi, type LoadedJob, type Operation, pageNumbers } from "../runner/protocol.js";

/** Its objects live in WASM memory, and are freed by hand. */
function use<Held extends { destroy(): void }, Result>(held: Held, work: (held: Held) => Result): Result {
  try {
    return work(held);
  } finally {
    held.destroy();
  }
}

const eachPage = <T>(job: LoadedJob, work: (page: Page) => T) =>
  use(Document.openDocument(job.bytes, "application/pdf"), (document) =>
    pageNumbers(job).map((number) => use(document.loadPage(number - 1), work)),
  );

export const text: Operation = async (job) => ({
  text: eachPage(job, (page) => use(page.toStructuredText(), (structured) => structured.asText())).join("\n\n"),
});

const scale = Matrix.scale(dpi / 72, dpi / 72);

export const png: Operation = async (job) => ({
  images: eachPage(job, (page) => use(page.toPixmap(scale, ColorSpace.DeviceRGB, false), (pixmap) => pixmap.asPNG())),
});
