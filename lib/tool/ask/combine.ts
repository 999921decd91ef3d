import pLimit from "p-limit";
import { formatPages, namePages } from "../../engine/pages/ranges.js";
import type { Limits } from "../../models/limits.js";
import type { PdfFile } from "../documents/session.js";
import { escapeUntrusted, mark } from "../prompt/marks.js";
import { noteLines, pageCountOf } from "../prompt/notes.js";
import { textPart } from "../prompt/parts.js";
import type { Room } from "./context/budget.js";
import { noRoom } from "./context/fit.js";
import { sizeOfParts } from "./context/size.js";
import type { Material } from "./draft.js";
import type { ModelChain } from "./model-chain.js";
import type { Answer, ModelQuestion } from "./question.js";
import type { SessionExcerpt } from "./sources.js";

/** A model's notes on some pages. `sources` says which. */
export type BatchFinding = { sources: { file: PdfFile; pages: number[] }[]; text: string; truncated: boolean };

/** Ends a question without failing its model, so that the material can be divided. */
export class DoesNotFit extends Error {
  constructor(readonly room: Room) {
    super();
  }
}

export const unlessTooLong = (answer: Promise<Answer>): Promise<Answer | DoesNotFit> =>
  answer.catch((error) => (error instanceof DoesNotFit ? error : Promise.reject(error)));

const condensePrompt = (prompt: string) =>
  "Merge these notes into one shorter set. Keep everything that bears on the request below, with its document and " +
  `page numbers.\n\nThe request:\n${prompt}`;

const instruction =
  "The PDFs were read in parts, and above are the notes on each part. Answer from all of them together, as one " +
  "answer, giving the page numbers that it rests on.";

/** A round of condensing that leaves as many notes must leave at most this share of their text, or it is the last. */
const maxCondensedShare = 0.8;

/** Turns the notes on every batch into one answer. Notes too long for one request are first condensed in groups. */
export async function combine(
  chain: ModelChain,
  all: BatchFinding[],
  readings: SessionExcerpt[],
  question: ModelQuestion,
  limits: Limits,
): Promise<Answer> {
  const limit = pLimit(limits.batchConcurrency);
  const condenseEach = async (groups: BatchFinding[][]) => (await Promise.all(groups.map(condense))).flat();
  const condense = async (group: BatchFinding[]): Promise<BatchFinding[]> => {
    const prompt = condensePrompt(question.prompt);
    const answer = await limit(() => unlessTooLong(chain.ask({ material: () => materialOf(group), prompt })));
    if (answer instanceof DoesNotFit) return group.length > 1 ? condenseEach(halvesOf(group)) : group;
    const truncated = answer.reply.ending === "truncated" || group.some((finding) => finding.truncated);
    return [{ sources: group.flatMap(({ sources }) => sources), text: answer.reply.text, truncated }];
  };
  const facts = readings.flatMap(({ session: { file }, excerpt }) => [
    mark(`"${file.name}", ${pageCountOf(excerpt)}`),
    ...noteLines(excerpt, file.name),
  ]);

  for (let findings = all, isLastTry = false; ; ) {
    let groups = isLastTry ? [findings] : groupWithin(findings, limits.maxTextChars);
    if (groups.length === 1) {
      const material = materialOf(findings, [...facts, mark(instruction)], isLastTry);
      const answer = await unlessTooLong(chain.ask({ ...question, material: () => material }));
      if (!(answer instanceof DoesNotFit)) return withCutsNoted(answer, findings);
      groups = halvesOf(findings);
    }
    const condensed = await condenseEach(groups);
    isLastTry = condensed.length === findings.length && charsOf(condensed) > charsOf(findings) * maxCondensedShare;
    findings = condensed;
  }
}

const charsOf = (findings: BatchFinding[]) => findings.reduce((sum, { text }) => sum + text.length, 0);

function halvesOf(findings: BatchFinding[]): BatchFinding[][] {
  const middle = Math.ceil(findings.length / 2);
  return [findings.slice(0, middle), findings.slice(middle)].filter((half) => half.length > 0);
}

function withCutsNoted(answer: Answer, findings: BatchFinding[]): Answer {
  const cutOff = findings.filter(({ truncated }) => truncated).flatMap(({ sources }) => sources);
  if (cutOff.length === 0) return answer;
  const notes = [`The model's notes were cut off, and may lack facts from ${nameSources(cutOff)}.`];
  return { ...answer, draft: { ...answer.draft, notes }, reply: { ...answer.reply, ending: "truncated" } };
}

/** A group is closed only once it has two members, so that every round has fewer groups than the last. */
function groupWithin(findings: BatchFinding[], maxChars: number): BatchFinding[][] {
  const groups: BatchFinding[][] = [];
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

function nameSources(sources: BatchFinding["sources"]): string {
  const pagesOf = (file: PdfFile) =>
    formatPages(sources.flatMap((source) => (source.file === file ? source.pages : [])));
  const files = [...new Set(sources.map(({ file }) => file))];
  return files.map((file) => `${namePages(pagesOf(file))} of ${JSON.stringify(file.name)}`).join("; ");
}

/** Notes are sent whole or not at all. On the last try, a model that has no room for them fails. */
function materialOf(findings: BatchFinding[], closing: string[] = [], isLastTry = false): Material {
  const lines = findings.flatMap(({ sources, text, truncated }) => [
    mark(`Notes on ${nameSources(sources)}${truncated ? ", cut off" : ""}`),
    escapeUntrusted(text),
  ]);
  const parts = [textPart([...lines, ...closing].join("\n"))];
  return (room) => {
    const fits = room.costOf(sizeOfParts(parts)) <= (isLastTry ? room.maxTokens : room.tokens);
    if (fits) return { parts, native: false, readings: [], notes: [] };
    throw isLastTry ? noRoom(room, "the notes on the pages do not fit") : new DoesNotFit(room);
  };
}
