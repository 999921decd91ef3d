import type { Comment, FormField, PageReply } from "../runtime/replies.js";
import { hiddenEnd, hiddenStart, oneLine } from "./markers.js";
import { xfaLines } from "./xfa-data.js";

/** What a page holds outside its own text. Each line is one line, and is not escaped for any format. */
export type PageNote = { title: string; lines: string[] };

const toLine = (text: string, hidden = false) => (hidden ? hiddenStart + oneLine(text) + hiddenEnd : oneLine(text));

export function pageNotes({ fields = [], comments = [], xfa, nestedTooDeep }: PageReply): PageNote[] {
  return [
    {
      title: "Form fields",
      lines: fields.map((field) => toLine(`${fieldLabel(field)}: ${fieldValue(field)}`, field.hidden)),
    },
    { title: "XFA form data", lines: xfa ? xfaLines(xfa, fields).map((line) => toLine(line)) : [] },
    { title: "Annotations", lines: comments.map((comment) => toLine(commentText(comment), comment.hidden)) },
    { title: "Not read", lines: nestedTooDeep ? ["Part of this page, which is nested more than 40 deep"] : [] },
  ].filter(({ lines }) => lines.length > 0);
}

/** The label that a person sees, with the field's own name where that adds something. */
function fieldLabel({ name, tooltip, caption }: FormField): string {
  // Form designers write paths such as "topmostSubform[0].Page1[0].f1_01[0]".
  const shortName = name.endsWith("]") ? name.slice(name.lastIndexOf(".") + 1).replace("[0]", "") : name;
  const label = oneLine(tooltip.trim() || caption).replace(/ ?[.:]$/, "");
  if (!label || !shortName || label.toLowerCase() === shortName.toLowerCase())
    return label || shortName || "Unnamed field";
  return `${label} (${shortName})`;
}

function fieldValue({ kind, values }: FormField): string {
  if (kind === "signature") return "[signed]";
  return kind === "button" ? `[x] ${values.join()}` : values.join(", ");
}

function commentText({ kind, text, author, quote }: Comment): string {
  return `${kind}${author && ` by ${author}`}${quote && ` on "${quote}"`}${text.trim() && `: ${text}`}`;
}
