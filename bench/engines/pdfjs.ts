import { fileURLToPath } from "node:url";
import { createCanvas } from "@napi-rs/canvas";
import { getDocument, type Page } from "pdfjs-dist/legacy/build/pdf.mjs";
import { dpi, type LoadedJob, type Operation, pageNumbers } from "../runner/protocol.js";

const asset = (folder: string) => fileURLToPath(new URL(folder, import.meta.resolve("pdfjs-dist/package.json")));
const settings = {
  cMapUrl: asset("cmaps/"),
  iccUrl: asset("iccs/"),
  standardFontDataUrl: asset("standard_fonts/"),
  wasmUrl: asset("wasm/"),
  verbosity: 0,
};

async function eachPage<T>(job: LoadedJob, work: (page: Page) => Promise<T>): Promise<T[]> {
  // It takes the buffer away from its caller, so it gets a copy.
  const task = getDocument({ data: new Uint8Array(job.bytes), ...settings });
  try {
    const document = await task.promise;
    return await Promise.all(pageNumbers(job).map(async (number) => work(await document.getPage(number))));
  } finally {
    await task.destroy();
  }
}

async function pageText(page: Page): Promise<string> {
  const { items } = await page.getTextContent();
  return items.map(({ str, hasEOL }) => (hasEOL ? `${str}\n` : str)).join("");
}

async function pagePng(page: Page): Promise<Uint8Array> {
  const viewport = page.getViewport({ scale: dpi / 72 });
  const canvas = createCanvas(Math.ceil(viewport.width), Math.ceil(viewport.height));
  await page.render({ canvas, viewport }).promise;
  return canvas.encode("png");
}

export const text: Operation = async (job) => ({ text: (await eachPage(job, pageText)).join("\n\n") });
export const png: Operation = async (job) => ({ images: await eachPage(job, pagePng) });
