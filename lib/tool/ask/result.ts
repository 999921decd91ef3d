import { formatPages } from "../../engine/pages/ranges.js";
import { nameOf } from "../../models/model.js";
import { reportOf } from "../documents/report.js";
import { statementOf } from "../prompt/notes.js";
import type { AnswerDetails, PdfToolResult, RefusalDetails } from "../types.js";
import type { BatchedAnswer } from "./all-pages.js";
import type { ModelChain } from "./model-chain.js";

export const refusal = (text: string, details: RefusalDetails): PdfToolResult => ({
  content: [{ type: "text", text }],
  details,
});

export function resultOf({ model, draft, reply, json, batches }: BatchedAnswer, chain: ModelChain): PdfToolResult {
  const sources = draft.reads.map(
    ({
      session: {
        file: { pdf, rewrittenFrom },
      },
    }) => ({
      pdf,
      ...(rewrittenFrom && { rewrittenFrom }),
    }),
  );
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
    attempts: chain.attempts,
    usage: chain.usage,
    truncated: reply.ending === "truncated",
    documents: draft.reads.map(({ session, excerpt }) => reportOf(session.file.pdf, excerpt)),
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
    ...draft.reads.flatMap(({ session, excerpt }) => statementOf(session.file.pdf, excerpt, alsoPass) ?? []),
  ];
  const answer = { type: "text", text: reply.text } as const;
  return { content: notes.length > 0 ? [answer, { type: "text", text: notes.join("\n") }] : [answer], details };
}
