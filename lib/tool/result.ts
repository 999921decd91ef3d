import { formatPages } from "../engine/page-ranges.js";
import { nameOf } from "../models/model.js";
import type { Survey } from "./all-pages.js";
import { statementOf } from "./notes.js";
import type { Panel } from "./panel.js";
import { reportOf } from "./reading.js";
import type { AnswerDetails, PdfToolResult, RefusalDetails } from "./types.js";

export const refusal = (text: string, details: RefusalDetails): PdfToolResult => ({
  content: [{ type: "text", text }],
  details,
});

export function resultOf({ model, draft, reply, json, batches }: Survey, panel: Panel): PdfToolResult {
  const sources = draft.reads.map(({ file: { pdf, rewrittenFrom } }) => ({
    pdf,
    ...(rewrittenFrom && { rewrittenFrom }),
  }));
  const citations = (reply.citations ?? []).map(({ document, firstPage, lastPage, text }) => ({
    pdf: sources[document]?.pdf ?? "",
    pages: formatPages([[firstPage, lastPage]]),
    text,
  }));
  const details: AnswerDetails = {
    model: nameOf(model),
    native: draft.native,
    ...(sources.length === 1 ? sources[0] : { pdfs: sources }),
    text: reply.text,
    attempts: panel.attempts,
    usage: panel.usage,
    truncated: reply.ending === "truncated",
    documents: draft.reads.map(({ file, reading }) => reportOf(file.pdf, reading)),
    ...(json !== undefined && { json }),
    ...(citations.length > 0 && { citations }),
    ...(batches && { batches }),
  };

  const alsoPass = batches ? " and allPages: true" : model.native ? " and extract: true" : "";
  const notes = [
    ...(details.truncated
      ? ["The answer is incomplete: the model was cut off at its output limit (pdfMaxTokens)."]
      : []),
    ...draft.notes,
    ...draft.reads.flatMap(({ file, reading }) => statementOf(file.pdf, reading, alsoPass) ?? []),
  ];
  const answer = { type: "text", text: reply.text } as const;
  return { content: notes.length > 0 ? [answer, { type: "text", text: notes.join("\n") }] : [answer], details };
}
