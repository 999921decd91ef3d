import { countPages, formatPages, type PageRange } from "../../engine/pages/ranges.js";
import { isUsable } from "../../models/model.js";
import type { LoadedPdf } from "../../references/load.js";
import { type Excerpt, omission, pageNumbers, selectPages, unreadPages } from "../documents/excerpt.js";
import type { FileExcerpt, Sources } from "../documents/sources.js";
import { PdfToolError } from "../errors.js";
import type { Progress } from "../types.js";
import { nextBatch } from "./batches.js";
import { combine, type Finding } from "./combine.js";
import { extractedDraft } from "./draft.js";
import type { Answer, ModelChain, Question } from "./model-chain.js";

type Outcome = { file: LoadedPdf; excerpt: Excerpt; finding?: Finding; notes: string[]; failure?: unknown };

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
  const selections = await Promise.all(
    sources.files.map((file) =>
      sources.use(file, async ({ pageCount }) => ({ file, pages: selectPages(pageCount, sources.options.pages) })),
    ),
  );
  const progress = { pagesDone: 0, pagesTotal: countPages(selections.flatMap(({ pages }) => pages)) };
  const advance = (pageCount: number) => {
    progress.pagesDone += pageCount;
    onProgress?.({ ...progress });
  };

  const mayFit = selections.every(({ pages }) => countPages(pages) <= sources.options.limits.maxPages);
  if (mayFit && (await sources.read(withImages)).every(({ excerpt }) => unreadPages(excerpt).length === 0)) {
    const answer = await chain.ask(question);
    advance(progress.pagesTotal);
    return { ...answer, batches: 1 };
  }

  const runner = new BatchRunner(chain, sources, question.prompt, withImages, advance);
  for (const { file, pages } of selections) await runner.start(file, pages);
  const outcomes = await runner.finish();
  const findings = outcomes.flatMap(({ finding }) => finding ?? []);
  if (findings.length === 0) throw outcomes.find(({ failure }) => failure)?.failure;

  const reads = sources.files.map((file) => merge(file, outcomes));
  const answer = await combine(chain, findings, reads, question, sources.options.limits);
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

  start(file: LoadedPdf, selected: PageRange[]): Promise<void> {
    const { options } = this.sources;
    return this.sources.use(file, async (document) => {
      let pages = selected;
      while (pages.length > 0 && this.batches < options.limits.maxBatches) {
        const { excerpt, rest, failure } = await nextBatch(document, pages, this.withImages, options);
        const pageCount = countPages(pages) - countPages(rest);
        pages = rest;
        this.batches++;
        while (this.#running.size >= options.limits.batchConcurrency) await Promise.race(this.#running);
        const asked = failure ? Promise.resolve({ file, excerpt, notes: [], failure }) : this.#ask(file, excerpt);
        this.#track(asked.finally(() => this.advance(pageCount)));
      }
      if (pages.length === 0) return;
      const excerpt = { pageCount: document.pageCount, pages: [], omitted: omission(pages, "max_pages"), notices: [] };
      const notes = [`The call reached its limit of ${options.limits.maxBatches} batches (pdfMaxBatches).`];
      this.#outcomes.push({ file, excerpt, notes });
    });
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

  async #ask(file: LoadedPdf, batch: Excerpt): Promise<Outcome> {
    const numbers = pageNumbers(batch, () => true);
    const where = `pages ${formatPages(numbers)} of ${JSON.stringify(file.name)}`;
    try {
      const { draft, reply } = await this.chain.ask({
        draft: (model) => extractedDraft(model, [{ file, excerpt: batch }]),
        prompt: batchPrompt(this.prompt),
      });
      const finding = { sources: [where], text: reply.text, truncated: reply.ending === "truncated" };
      return { file, excerpt: withoutContent(draft.reads[0]?.excerpt ?? batch), finding, notes: draft.notes };
    } catch (failure) {
      if (!(failure instanceof PdfToolError)) throw failure;
      const lost = omission(numbers, failure.code === "no_text" ? "model_lacks_vision" : "page_error");
      const excerpt = { ...batch, pages: [], omitted: [...batch.omitted, ...lost] };
      return { file, excerpt, failure, notes: [`No model answered for ${where}: ${(failure.cause as Error).message}`] };
    }
  }
}

/** Keeps what a report needs to know of each page, and lets go of the images. */
const withoutContent = (excerpt: Excerpt): Excerpt => ({
  ...excerpt,
  pages: excerpt.pages.map((page) => ({ ...page, image: page.image && { ...page.image, bytes: noBytes } })),
});

function merge(file: LoadedPdf, outcomes: Outcome[]): FileExcerpt {
  const excerpts = outcomes.filter((outcome) => outcome.file === file).map(({ excerpt }) => excerpt);
  const excerpt = {
    pageCount: excerpts[0]?.pageCount ?? 0,
    pages: excerpts.flatMap(({ pages }) => pages).sort((a, b) => a.page - b.page),
    omitted: excerpts.flatMap(({ omitted }) => omitted),
    notices: [...new Set(excerpts.flatMap(({ notices }) => notices))],
  };
  return { file, excerpt };
}
