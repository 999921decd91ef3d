import type { ExtractOptions } from "../engine/types.js";

export const ocrFlags = {
  ocr: { type: "boolean" },
  "ocr-languages": { type: "string" },
  "ocr-data-dir": { type: "string" },
} as const;

export const ocrFlagNames = Object.keys(ocrFlags) as (keyof typeof ocrFlags)[];

export const ocrFlagsHelp = `  --ocr-languages <list>  Such as deu,fra. Default: chosen from those at hand
  --ocr-data-dir <dir>    A folder of further .traineddata files`;

type OcrValues = { ocr?: boolean; "ocr-languages"?: string; "ocr-data-dir"?: string };

/** Any of the flags turns OCR on. */
export function readOcrFlags(values: OcrValues): { ocr: ExtractOptions["ocr"]; ocrDataDir?: string } {
  const languages = values["ocr-languages"]?.split(/[\s,+]+/).filter(Boolean);
  const ocrDataDir = values["ocr-data-dir"];
  return { ocr: languages ? { languages } : values.ocr || ocrDataDir !== undefined, ocrDataDir };
}
