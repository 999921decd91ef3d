import pLimit from "p-limit";
import type { Limits } from "../../models/limits.js";
import { notesOf, pageCountOf } from "../prompt/notes.js";
import { escapeUntrusted, mark, textPart } from "../prompt/parts.js";
import type { Draft } from "./draft.js";
import type { Answer, ModelChain, Question } from "./model-chain.js";
import type { Reading } from "./sources.js";

/** A model's notes on some pages. `sources` says which. */
export type Finding = { sources: string[]; text: string; truncated: boolean };

const condensePrompt = (prompt: string) =>
  "Merge these notes into one shorter set. Keep everything that bears on the request below, with its document and " +
  `page numbers.\n\nThe request:\n${prompt}`;

const instruction =
  "The PDFs were read in parts, and above are the notes on each part. Answer from all of them together, as one " +
  "answer, giving the page numbers that it rests on.";

/** Turns the notes on every batch into one answer. Notes too long for one request are first condensed in groups. */
export async function combine(
  chain: ModelChain,
  findings: Finding[],
  reads: Reading[],
  question: Question,
  limits: Limits,
): Promise<Answer> {
  const limit = pLimit(limits.batchConcurrency);
  const condense = async (group: Finding[]): Promise<Finding> => {
    const { reply } = await chain.ask({ draft: () => draftOf(group), prompt: condensePrompt(question.prompt) });
    const truncated = reply.ending === "truncated" || group.some((finding) => finding.truncated);
    return { sources: group.flatMap(({ sources }) => sources), text: reply.text, truncated };
  };
  let groups = groupWithin(findings, limits.maxTextChars);
  while (groups.length > 1) groups = groupWithin(await limit.map(groups, condense), limits.maxTextChars);

  const remaining = groups.flat();
  const facts = reads.map(({ session, excerpt }) => [
    `"${session.file.name}", ${pageCountOf(excerpt)}.`,
    ...notesOf(excerpt),
  ]);
  const draft = draftOf(remaining, [...facts.map((sentences) => sentences.join(" ")), instruction]);
  const answer = await chain.ask({ ...question, draft: () => draft });

  const cutOff = remaining.filter(({ truncated }) => truncated).flatMap(({ sources }) => sources);
  if (cutOff.length === 0) return answer;
  const notes = [`The model's notes were cut off, and may lack facts from ${cutOff.join("; ")}.`];
  return { ...answer, draft: { ...draft, notes }, reply: { ...answer.reply, ending: "truncated" } };
}

/** A group is closed only once it has two members, so that every round has fewer groups than the last. */
function groupWithin(findings: Finding[], maxChars: number): Finding[][] {
  const groups: Finding[][] = [];
  let chars = 0;
  for (const finding of findings) {
    const group = groups.at(-1);
    chars += finding.text.length;
    if (group && (group.length < 2 || chars <= maxChars)) {
      group.push(finding);
    } else {
      groups.push([finding]);
      chars = finding.text.length;
    }
  }
  return groups;
}

function draftOf(findings: Finding[], closing: string[] = []): Draft {
  const lines = findings.flatMap(({ sources, text, truncated }) => [
    mark(`Notes on ${sources.join("; ")}${truncated ? ", cut off" : ""}`),
    escapeUntrusted(text),
  ]);
  return { parts: [textPart([...lines, ...closing.map(mark)].join("\n"))], native: false, reads: [], notes: [] };
}
