import { countPages, formatPages, type PageRange } from "../../engine/pages/ranges.js";
import { isUsable } from "../../models/model.js";
import { type Excerpt, mergeExcerpts, omission, pageNumbers, selectPages, unreadPages } from "../documents/excerpt.js";
import type { DocumentSession } from "../documents/session.js";
import { PdfToolError } from "../errors.js";
import type { Progress } from "../types.js";
import { nextBatch } from "./batches.js";
import { combine, type Finding } from "./combine.js";
import { batchDraft } from "./draft.js";
import type { Answer, ModelChain, Question } from "./model-chain.js";
import type { Reading, Sources } from "./sources.js";

type Outcome = { session: DocumentSession; excerpt: Excerpt; finding?: Finding; notes: string[]; failure?: unknown };

export type BatchedAnswer = Answer & { batches?: number };

const batchPrompt = (prompt: string) =>
  "These pages are one part of longer material. Other parts are read separately, and your notes will be combined " +
  "with theirs. Write down everything in these pages that bears on the request below, with exact figures and the " +
  `page number of each fact. If nothing does, say so in one line.\n\nThe request:\n${prompt}`;

const noBytes = new Uint8Array();

/** Answers from every selected page: at once if they fit one request, and otherwise from notes on each batch. */
export async function askAllPages(
  chain: ModelChain,
  sources: Sources,
  question: Question,
  onProgress?: (progress: Progress) => void,
): Promise<BatchedAnswer> {
  const withImages = chain.models.some((model) => isUsable(model) && model.vision);
  const selections = sources.sessions.map((session) => ({
    session,
    pages: selectPages(session.pageCount, sources.args.pages),
  }));
  const progress = { pagesDone: 0, pagesTotal: countPages(selections.flatMap(({ pages }) => pages)) };
  const advance = (pageCount: number) => {
    progress.pagesDone += pageCount;
    onProgress?.({ ...progress });
  };

  const mayFit = selections.every(({ pages }) => countPages(pages) <= sources.limits.maxPages);
  if (mayFit && (await sources.read(withImages)).every(({ excerpt }) => unreadPages(excerpt).length === 0)) {
    const answer = await chain.ask(question);
    advance(progress.pagesTotal);
    return { ...answer, batches: 1 };
  }

  const runner = new BatchRunner(chain, sources, question.prompt, withImages, advance);
  for (const { session, pages } of selections) await runner.start(session, pages);
  const outcomes = await runner.finish();
  const findings = outcomes.flatMap(({ finding }) => finding ?? []);
  if (findings.length === 0) throw outcomes.find(({ failure }) => failure)?.failure;

  const reads = sources.sessions.map((session) => merge(session, outcomes));
  const answer = await combine(chain, findings, reads, question, sources.limits);
  const notes = [...new Set([...outcomes.flatMap((outcome) => outcome.notes), ...answer.draft.notes])];
  return { ...answer, draft: { ...answer.draft, reads, notes }, batches: runner.batches };
}

/** Extracts a batch only when a request is free to take it, so memory does not grow with the documents. */
class BatchRunner {
  batches = 0;
  readonly #outcomes: (Outcome | Promise<Outcome>)[] = [];
  readonly #running = new Set<Promise<unknown>>();

  constructor(
    private readonly chain: ModelChain,
    private readonly sources: Sources,
    private readonly prompt: string,
    private readonly withImages: boolean,
    private readonly advance: (pageCount: number) => void,
  ) {}

  async start(session: DocumentSession, selected: PageRange[]): Promise<void> {
    const { limits } = this.sources;
    let pages = selected;
    while (pages.length > 0 && this.batches < limits.maxBatches) {
      const { excerpt, rest, failure } = await nextBatch(this.sources, session, pages, this.withImages);
      const pageCount = countPages(pages) - countPages(rest);
      pages = rest;
      this.batches++;
      while (this.#running.size >= limits.batchConcurrency) await Promise.race(this.#running);
      const asked = failure ? Promise.resolve({ session, excerpt, notes: [], failure }) : this.#ask(session, excerpt);
      this.#track(asked.finally(() => this.advance(pageCount)));
    }
    if (pages.length === 0) return;
    const excerpt = { pageCount: session.pageCount, pages: [], omitted: omission(pages, "max_pages"), notices: [] };
    const notes = [`The call reached its limit of ${limits.maxBatches} batches (pdfMaxBatches).`];
    this.#outcomes.push({ session, excerpt, notes });
  }

  finish(): Promise<Outcome[]> {
    return Promise.all(this.#outcomes);
  }

  #track(outcome: Promise<Outcome>): void {
    // `finish` reports a rejection.
    const running: Promise<unknown> = outcome.catch(() => {}).then(() => this.#running.delete(running));
    this.#running.add(running);
    this.#outcomes.push(outcome);
  }

  async #ask(session: DocumentSession, batch: Excerpt): Promise<Outcome> {
    const numbers = pageNumbers(batch, () => true);
    const where = `pages ${formatPages(numbers)} of ${JSON.stringify(session.file.name)}`;
    try {
      const { draft, reply } = await this.chain.ask({
        draft: (model) => batchDraft(model, { session, excerpt: batch }),
        prompt: batchPrompt(this.prompt),
      });
      const finding = { sources: [where], text: reply.text, truncated: reply.ending === "truncated" };
      return { session, excerpt: withoutContent(draft.reads[0]?.excerpt ?? batch), finding, notes: draft.notes };
    } catch (failure) {
      if (!(failure instanceof PdfToolError)) throw failure;
      const lost = omission(numbers, failure.code === "no_text" ? "model_lacks_vision" : "page_error");
      const excerpt = { ...batch, pages: [], omitted: [...batch.omitted, ...lost] };
      return {
        session,
        excerpt,
        failure,
        notes: [`No model answered for ${where}: ${(failure.cause as Error).message}`],
      };
    }
  }
}

/** Keeps what a report needs to know of each page, and lets go of the images. */
const withoutContent = (excerpt: Excerpt): Excerpt => ({
  ...excerpt,
  pages: excerpt.pages.map((page) => ({ ...page, image: page.image && { ...page.image, bytes: noBytes } })),
});

function merge(session: DocumentSession, outcomes: Outcome[]): Reading {
  const excerpts = outcomes.filter((outcome) => outcome.session === session).map(({ excerpt }) => excerpt);
  return { session, excerpt: mergeExcerpts(excerpts) };
}
