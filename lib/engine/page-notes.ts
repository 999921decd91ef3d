import type { Comment, FormField, PageReply } from "./replies.js";
import { xfaValues } from "./xfa-data.js";

/** What a page holds outside its own text. Each line is one line, and is not escaped for any format. */
export type PageNote = { title: string; lines: string[] };

const oneLine = (text: string) => text.replace(/[\s\p{Cc}\ufdd0\ufdd1\ufffe]+/gu, " ").trim();

export function pageNotes({ fields = [], comments = [], xfaData }: PageReply): PageNote[] {
  const notes = [
    { title: "Form fields", lines: fields.map(fieldLine) },
    { title: "XFA form data", lines: xfaData ? xfaValues(xfaData) : [] },
    { title: "Annotations", lines: comments.map(commentLine) },
  ];
  return notes
    .filter(({ lines }) => lines.length > 0)
    .map(({ title, lines }) => ({ title, lines: lines.map(oneLine) }));
}

/** The label that a person sees, with the field's own name where that adds something. */
function fieldLabel({ name, tooltip, caption }: FormField): string {
  const shortName = name.replace(/\[\d+\]/g, "").replace(/^(topmostSubform|form1|#subform|Page\d+|\.)+/, "") || name;
  const label = oneLine(tooltip || caption).replace(/[\s.:]+$/, "");
  if (!label || label.toLowerCase() === shortName.toLowerCase()) return label || shortName || "(unnamed)";
  return shortName ? `${label} (${shortName})` : label;
}

function fieldValue({ kind, values }: FormField): string {
  if (kind === "signature") return "[signed]";
  if (kind === "text" || kind === "choice") return values.join(", ");
  return values.length > 0 ? `[x] ${values.join(", ")}` : "[ ]";
}

const fieldLine = (field: FormField) => `${fieldLabel(field)}: ${fieldValue(field)}`;

function commentLine({ kind, text, author, quote }: Comment): string {
  return `${kind}${author && ` by ${author}`}${quote && ` on "${oneLine(quote)}"`}${text && `: ${text}`}`;
}
