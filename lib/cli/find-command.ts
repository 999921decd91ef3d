// What `search` and `outline` share.
import { openPdf } from "../engine/default-engine.js";
import type { PdfDocument } from "../engine/types.js";
import { byteCount, passwordFlags } from "./arguments.js";
import { withInput } from "./pdf-command.js";

export const findFlags = {
  ...passwordFlags,
  "fetch-max-bytes": { type: "string" },
  json: { type: "boolean" },
  help: { type: "boolean", short: "h" },
} as const;

export const findFlagsHelp = `  --json                  Print the result as JSON
  --password <text>, --password-file <file>
  --fetch-max-bytes <n>   Largest download`;

type Values = { password?: string; "password-file"?: string; "fetch-max-bytes"?: string };

export function withPdf<T>(source: string | undefined, values: Values, use: (document: PdfDocument) => Promise<T>) {
  const fetchMaxBytes = byteCount("fetch-max-bytes", values["fetch-max-bytes"]);
  return withInput({ source, values, fetchMaxBytes }, async (input, options) => {
    using document = await openPdf(input, options);
    return await use(document);
  });
}
