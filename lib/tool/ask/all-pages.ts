import { countPages, formatPages, namePages, type PageRange } from "../../engine/pages/ranges.js";
import {
  type Excerpt,
  includes,
  mergeExcerpts,
  omission,
  omittedFor,
  pageNumbers,
  selectPages,
  unreadPages,
} from "../documents/excerpt.js";
import type { DocumentSession } from "../documents/session.js";
import { PdfToolError } from "../errors.js";
import type { Progress } from "../types.js";
import { nextBatch, onlyPages } from "./batches.js";
import { type BatchFinding, combine, DoesNotFit, unlessTooLong } from "./combine.js";
import { extractedMaterial, type Material } from "./draft.js";
import type { ModelChain } from "./model-chain.js";
import type { Answer, ModelQuestion } from "./question.js";
import type { SessionExcerpt, Sources } from "./sources.js";

type BatchOutcome = SessionExcerpt & { finding?: BatchFinding; notes: string[]; failure?: unknown };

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
  question: ModelQuestion,
  onProgress?: (progress: Progress) => void,
): Promise<BatchedAnswer> {
  const vision = await chain.hasVision();
  const selections = sources.sessions.map((session) => ({
    session,
    pages: selectPages(session.pageCount, sources.args.pages),
  }));
  const progress = { pagesDone: 0, pagesTotal: countPages(selections.flatMap(({ pages }) => pages)) };
  const advance = (pageCount: number) => {
    progress.pagesDone += pageCount;
    if (pageCount > 0) onProgress?.({ ...progress });
  };

  const mayFit = selections.every(({ pages }) => countPages(pages) <= sources.limits.maxPages);
  if (mayFit && (await sources.read(vision)).every(({ excerpt }) => unreadPages(excerpt).length === 0)) {
    const material: ModelQuestion["material"] = async (model) => allOrNothing(await question.material(model));
    const answer = await unlessTooLong(chain.ask({ ...question, material }));
    if (!(answer instanceof DoesNotFit)) {
      advance(progress.pagesTotal);
      return { ...answer, batches: 1 };
    }
  }

  const runner = new BatchRunner(chain, sources, vision, advance);
  for (const { session, pages } of selections) await runner.start(session, pages);
  const outcomes = await runner.finish();
  const findings = outcomes.flatMap(({ finding }) => finding ?? []);
  if (findings.length === 0) throw outcomes.find(({ failure }) => failure)?.failure;

  const readings = sources.sessions.map((session) => ({
    session,
    excerpt: mergeExcerpts(outcomes.flatMap((outcome) => (outcome.session === session ? outcome.excerpt : []))),
  }));
  const answer = await combine(chain, findings, readings, question, sources.limits);
  const notes = [...new Set([...outcomes.flatMap((outcome) => outcome.notes), ...answer.draft.notes])];
  return { ...answer, draft: { ...answer.draft, readings, notes }, batches: runner.batches };
}

const allOrNothing =
  (material: Material): Material =>
  (room) => {
    const draft = material(room);
    if (draft.readings.some(({ excerpt }) => omittedFor(excerpt, "context_window").length > 0))
      throw new DoesNotFit(room);
    const plainer = draft.plainer;
    return { ...draft, plainer: plainer && ((refusal) => plainer(refusal).then((less) => less && allOrNothing(less))) };
  };

/** Extracts a batch only when a request is free to take it, so memory does not grow with the documents. */
class BatchRunner {
  batches = 0;
  readonly #outcomes: (BatchOutcome[] | Promise<BatchOutcome[]>)[] = [];
  readonly #running = new Set<Promise<unknown>>();

  constructor(
    private readonly chain: ModelChain,
    private readonly sources: Sources,
    private readonly vision: boolean,
    private readonly advance: (pageCount: number) => void,
  ) {}

  async start(session: DocumentSession, selected: PageRange[]): Promise<void> {
    const { limits } = this.sources;
    let pages = selected;
    while (pages.length > 0 && this.batches < limits.maxBatches) {
      const { excerpt, rest, failure } = await nextBatch(this.sources, session, pages, this.vision);
      while (this.#running.size >= limits.batchConcurrency) await Promise.race(this.#running);
      if (this.batches >= limits.maxBatches) break;
      this.advance(countPages(pages) - countPages(rest) - excerpt.pages.length);
      pages = rest;
      if (!failure) this.#track(this.#askInParts({ session, excerpt }));
      else {
        this.batches++;
        this.#outcomes.push([{ session, excerpt, notes: [], failure }]);
      }
    }
    if (pages.length > 0) this.#outcomes.push([this.#overLimit(session, pages)]);
  }

  async finish(): Promise<BatchOutcome[]> {
    return (await Promise.all(this.#outcomes)).flat();
  }

  #track(outcomes: Promise<BatchOutcome[]>): void {
    // `finish` reports a rejection.
    const running: Promise<unknown> = outcomes.catch(() => {}).then(() => this.#running.delete(running));
    this.#running.add(running);
    this.#outcomes.push(outcomes);
  }

  #overLimit(session: DocumentSession, pages: PageRange[]): BatchOutcome {
    const excerpt = { pageCount: session.pageCount, pages: [], omitted: omission(pages, "max_pages"), notices: [] };
    const notes = [`The call reached its limit of ${this.sources.limits.maxBatches} batches (pdfMaxBatches).`];
    return { session, excerpt, notes };
  }

  /** The pages that a model has no room for make a further batch. */
  async #askInParts({ session, excerpt: batch }: SessionExcerpt): Promise<BatchOutcome[]> {
    const outcomes: BatchOutcome[] = [];
    for (let excerpt = batch; ; ) {
      this.batches++;
      const { rest, ...outcome } = await this.#ask({ session, excerpt });
      outcomes.push(outcome);
      this.advance(excerpt.pages.length - countPages(rest));
      if (rest.length === 0) return outcomes;
      if (this.batches >= this.sources.limits.maxBatches) return [...outcomes, this.#overLimit(session, rest)];
      excerpt = onlyPages(excerpt, (page) => includes(rest, page));
    }
  }

  async #ask({ session, excerpt: batch }: SessionExcerpt): Promise<BatchOutcome & { rest: PageRange[] }> {
    const read = async (vision: boolean) => [
      { session, excerpt: vision || !this.vision ? batch : await session.withoutImages(batch) },
    ];
    try {
      const { draft, reply } = await this.chain.ask({
        material: (model) => extractedMaterial(model, read),
        prompt: batchPrompt(this.sources.args.prompt),
      });
      const sent = draft.readings[0]?.excerpt ?? batch;
      const rest = omittedFor(sent, "context_window");
      const excerpt = withoutContent({
        ...sent,
        omitted: sent.omitted.filter(({ reason }) => reason !== "context_window"),
      });
      const sources = [{ file: session.file, pages: pageNumbers(sent, () => true) }];
      const finding = { sources, text: reply.text, truncated: reply.ending === "truncated" };
      return { session, excerpt, finding, notes: draft.notes, rest };
    } catch (failure) {
      if (!(failure instanceof PdfToolError)) throw failure;
      const pages = pageNumbers(batch, () => true);
      const lost = omission(pages, lossReasons[failure.code] ?? "page_error");
      const excerpt = { ...batch, pages: [], omitted: [...batch.omitted, ...lost] };
      const where = `${namePages(formatPages(pages))} of ${JSON.stringify(session.file.name)}`;
      const notes = [`No model answered for ${where}: ${(failure.cause as Error).message}`];
      return { session, excerpt, failure, notes, rest: [] };
    }
  }
}

const lossReasons: Partial<Record<PdfToolError["code"], "model_lacks_vision" | "context_window">> = {
  no_text: "model_lacks_vision",
  context_exceeded: "context_window",
};

/** Keeps what a report needs to know of each page, and lets go of the images. */
const withoutContent = (excerpt: Excerpt): Excerpt => ({
  ...excerpt,
  pages: excerpt.pages.map((page) => ({ ...page, image: page.image && { ...page.image, bytes: noBytes } })),
});
