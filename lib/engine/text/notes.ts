import { mapInSteps, type Steps } from "../runtime/pace.js";
import type { Comment, FormField, PageReply } from "../runtime/page-reply.js";
import type { BlockBox } from "../structure/blocks.js";
import { type MarkedText, marks, oneLine } from "./marked-text.js";
import { xfaLines } from "./xfa-data.js";

/** One line, not escaped for any format. `box` is where the field or annotation stands. */
export type NoteLine = MarkedText & { box?: BlockBox };

/** What a page holds outside its own text. */
export type PageNote = { title: string; lines: NoteLine[] };

function toLine(words: string, { hidden, box }: { hidden?: boolean; box?: BlockBox } = {}): NoteLine {
  const text = oneLine(words);
  return { text, box, ...(hidden && { runs: [[0, text.length, marks.hidden]] }) };
}

export function* pageNotes({ fields = [], comments = [], xfa, nestedTooDeep, damaged }: PageReply): Steps<PageNote[]> {
  if (fields.length + comments.length === 0 && !xfa && !nestedTooDeep && !damaged) return [];
  const fieldLine = (field: FormField) => toLine(`${fieldLabel(field)}: ${fieldValue(field)}`, field);
  return [
    { title: "Form fields", lines: yield* mapInSteps(fields, fieldLine) },
    {
      title: "XFA form data",
      lines: yield* mapInSteps(xfa ? yield* xfaLines(xfa, fields) : [], (line) => toLine(line)),
    },
    { title: "Annotations", lines: yield* mapInSteps(comments, (comment) => toLine(commentText(comment), comment)) },
    { title: "Not read", lines: nestedTooDeep ? [toLine("Part of this page, which is nested more than 40 deep")] : [] },
    { title: "Damaged", lines: damaged ? [toLine("Text of this page may be missing or wrong")] : [] },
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
  if (kind === "signature") return `[signed] ${values.join()}`;
  return kind === "button" ? `[x] ${values.join()}` : values.join(", ");
}

function commentText({ kind, text, author, quote }: Comment): string {
  return `${kind}${author && ` by ${author}`}${quote && ` on "${quote}"`}${text.trim() && `: ${text}`}`;
}
