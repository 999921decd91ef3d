import { formatPages } from "../../engine/pages/ranges.js";
import { knownProviders } from "../../models/catalog.js";
import { nameOf } from "../../models/model.js";
import { reportOf } from "../documents/report.js";
import { statementOf } from "../prompt/notes.js";
import type { AnswerDetails, PdfToolResult, RefusalDetails } from "../types.js";
import type { BatchedAnswer } from "./all-pages.js";
import type { ExploredAnswer } from "./explore/explore.js";
import type { ModelChain } from "./model-chain.js";
import { causeOfCut } from "./question.js";

export const refusal = (text: string, details: RefusalDetails): PdfToolResult => ({
  content: [{ type: "text", text }],
  details,
});

export function resultOf(answered: BatchedAnswer & ExploredAnswer, chain: ModelChain): PdfToolResult {
  const { model, draft, reply, json, batches, steps } = answered;
  const sources = draft.readings.map(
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
    documents: draft.readings.map(({ session, excerpt }) => reportOf(session.file.pdf, excerpt)),
    ...(json !== undefined && { json }),
    ...(citations.length > 0 && { citations }),
    ...(batches && { batches }),
    ...(steps && { steps }),
  };

  const alsoPass = batches
    ? " and allPages: true"
    : model.native && knownProviders.get(model.provider)?.pdfInput
      ? " and extract: true"
      : "";
  const notes = [
    ...(details.truncated ? [`The answer is incomplete: the model ${causeOfCut(reply)}.`] : []),
    ...draft.notes,
    ...draft.readings.flatMap(({ session, excerpt }) => statementOf(session.file.pdf, excerpt, alsoPass) ?? []),
  ];
  const answer = { type: "text", text: reply.text } as const;
  return { content: notes.length > 0 ? [answer, { type: "text", text: notes.join("\n") }] : [answer], details };
}
