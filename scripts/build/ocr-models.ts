import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { stripModel } from "../../lib/engine/ocr/traineddata.js";

export const shippedLanguages = ["eng", "deu", "fra", "spa", "ita", "por"];

const systemFolders = [
  "/usr/share/tesseract-ocr/5/tessdata",
  "/usr/share/tesseract-ocr/4.00/tessdata",
  "/usr/share/tesseract/tessdata",
  "/opt/homebrew/share/tessdata",
  "/usr/local/share/tessdata",
];

const fileIn = (folder: string, language: string) => join(folder, `${language}.traineddata`);

/** Where the system's packages, or Tesseract's own variable, put all the models that we ship. */
export function findSystemModels(): string {
  const { TESSDATA_PREFIX } = process.env;
  const folders = TESSDATA_PREFIX ? [TESSDATA_PREFIX] : systemFolders;
  const found = folders.find((folder) => shippedLanguages.every((language) => existsSync(fileIn(folder, language))));
  if (found) return found;
  const install =
    process.platform === "darwin"
      ? "brew install tesseract-lang"
      : `apt-get install ${shippedLanguages.map((language) => `tesseract-ocr-${language}`).join(" ")}`;
  throw new Error(`The OCR models are missing. Install micromamba, or set TESSDATA_PREFIX, or: ${install}`);
}

export function keepModels(from: string, to: string): void {
  mkdirSync(to);
  for (const language of shippedLanguages) {
    const model = stripModel(readFileSync(fileIn(from, language)));
    if (!model) throw new Error(`${fileIn(from, language)} has no LSTM network`);
    writeFileSync(fileIn(to, language), model);
  }
}
