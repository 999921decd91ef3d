// What `search` and `outline` share.
import { createEngine } from "../../engine/default-engine.js";
import type { OutlineOptions, PdfDocument } from "../../engine/types.js";
import { byteCount, passwordFlags } from "../arguments.js";
import { ocrFlags, ocrFlagsHelp, readOcrFlags } from "../ocr-flags.js";
import { withInput } from "../pdf-command.js";

export const findFlags = {
  ...passwordFlags,
  ...ocrFlags,
  "fetch-max-bytes": { type: "string" },
  json: { type: "boolean" },
  help: { type: "boolean", short: "h" },
} as const;

export const findFlagsHelp = `  --json                  Print the result as JSON
  --ocr                   Read scans with OCR
${ocrFlagsHelp}
  --password <text>, --password-file <file>
  --fetch-max-bytes <n>   Largest download`;

type Values = Parameters<typeof readOcrFlags>[0] & {
  password?: string;
  "password-file"?: string;
  "fetch-max-bytes"?: string;
};
type Use<T> = (document: PdfDocument, options: Pick<OutlineOptions, "ocr">) => Promise<T>;

export function withPdf<T>(source: string | undefined, values: Values, use: Use<T>) {
  const fetchMaxBytes = byteCount("fetch-max-bytes", values["fetch-max-bytes"]);
  const { ocr, ocrDataDir } = readOcrFlags(values);
  return withInput({ source, values, fetchMaxBytes }, async (input, options) => {
    await using engine = await createEngine({ ocrDataDir });
    return await use(await engine.open(input, options), { ocr });
  });
}
