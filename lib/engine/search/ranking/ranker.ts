// Orders pages by their bearing on a question: BM25 over stems and pairs of words, with no model and no index.
import { finishPaced, mapInSteps, type Steps } from "../../runtime/pace.js";
import type { Match } from "../phrase.js";
import { type Field, findTerms, type PageTerms } from "./page-terms.js";
import { folioCandidates } from "./places.js";
import { Question, type Term } from "./question.js";

export type PageText = { page: number; label?: string | undefined; text: string };

export type RankedPage = {
  page: number;
  pageChars: number;
  /** 1 for the best match, and 0 for a page with none of the question's words. */
  score: number;
  /** The question names it, by its place in the file or by its printed number. */
  isNamed: boolean;
  /** From 0 to 1: how far it is a table of numbers, if the question is about numbers. */
  tableFit: number;
  /** Where in its text it matches best. */
  bestLine: Match | undefined;
};

export type Ranking = {
  /** Every page: those that are named, then the rest by score, then by number. */
  pages: RankedPage[];
  /** False if the question names no page, and its subject is on none of them or on most. */
  singlesOut: boolean;
};

type CountedPage = PageTerms & { page: number; pageChars: number; label: string | undefined; folios: number[] };

/** `saturation` is BM25's k1, and `lengthEffect` its b. */
const fields: [Field, { weight: number; saturation: number; lengthEffect: number }][] = [
  ["body", { weight: 1, saturation: 1.2, lengthEffect: 0.75 }],
  ["title", { weight: 0.7, saturation: 0.3, lengthEffect: 0 }],
  ["row", { weight: 0.5, saturation: 0.3, lengthEffect: 0 }],
];
const termWeights: Record<Term["kind"], number> = { word: 1, pair: 0.6, name: 4 };
const weakTermWeight = 0.2;
/** What a table of numbers adds to its score, as a share, if the question is about numbers. */
const tableBonus = 0.7;
/** With this share of rows among its lines, a page is all table. */
const fullTableRowShare = 0.5;
/** Enough text to tell its language. */
const sampleChars = 4000;

/** Takes pages in any order, and keeps of each only what it has of the question. */
export class PageRanker {
  readonly #pages = new Map<number, CountedPage>();
  #question: Question | undefined;
  /** The first pages, until there are enough to tell the language. */
  #waiting: PageText[] = [];
  #sample = "";

  constructor(private readonly text: string) {}

  /** A page that is added again replaces the earlier one. */
  async add(page: PageText): Promise<void> {
    this.#waiting.push(page);
    if (!this.#question) this.#sample += ` ${page.text.slice(0, sampleChars)}`;
    if (this.#question || this.#sample.length > sampleChars) await this.#readWaiting();
  }

  async rank(): Promise<Ranking> {
    const question = await this.#readWaiting();
    const read = [...this.#pages.values()];
    const { scores, hasRareTerm } = await finishPaced(scorePages(read));
    const lastPage = read.reduce((last, { page }) => Math.max(last, page), 0);
    const toRanked = ([index, page]: [number, CountedPage]): RankedPage => {
      const tableFit = question.isAboutNumbers ? Math.min(1, page.rowShare / fullTableRowShare) : 0;
      const numbers = [page.page, ...this.#printedNumbers(page), ...(page.page === lastPage ? [Infinity] : [])];
      const isNamed = question.namedPages.some(([first, last]) => numbers.some((n) => first <= n && n <= last));
      const score = (scores[index] as number) * (1 + tableBonus * tableFit);
      return { page: page.page, pageChars: page.pageChars, score, isNamed, tableFit, bestLine: page.bestLine };
    };
    const pages = await finishPaced(mapInSteps([...read.entries()], toRanked));
    const best = pages.reduce((max, { score }) => Math.max(max, score), Number.MIN_VALUE);
    for (const page of pages) page.score /= best;
    pages.sort((a, b) => Number(b.isNamed) - Number(a.isNamed) || b.score - a.score || a.page - b.page);
    return { pages, singlesOut: hasRareTerm || pages[0]?.isNamed === true };
  }

  async #readWaiting(): Promise<Question> {
    this.#question ??= await finishPaced(Question.parse(this.text, this.#sample));
    for (const { page, label, text } of this.#waiting.splice(0)) {
      const folios = this.#question.namedPages.length > 0 ? folioCandidates(text) : [];
      this.#pages.set(page, {
        page,
        pageChars: text.length,
        label,
        folios,
        ...(await finishPaced(findTerms(this.#question, text))),
      });
    }
    return this.#question;
  }

  /** Its label, and any number at its edge from which a page nearby counts on. */
  #printedNumbers({ page, label, folios }: CountedPage): number[] {
    const countsOn = (folio: number) =>
      [-2, -1, 1, 2].some((step) => this.#pages.get(page + step)?.folios.includes(folio + step));
    return [Number(label), ...folios.filter(countsOn)];
  }
}

function* scorePages(pages: readonly CountedPage[]): Steps<{ scores: Float64Array; hasRareTerm: boolean }> {
  const meanWords = pages.reduce((sum, { wordCount }) => sum + wordCount, 0) / pages.length;
  const scores = new Float64Array(pages.length);
  let hasRareTerm = false;
  for (const [field, { weight, saturation, lengthEffect }] of fields) {
    const pagesWith = new Map<Term, number>();
    for (const { counts } of pages) {
      for (const term of counts[field].keys()) pagesWith.set(term, (pagesWith.get(term) ?? 0) + 1);
      yield;
    }
    for (const [index, { counts, wordCount }] of pages.entries()) {
      const damping = saturation * (1 - lengthEffect + (lengthEffect * wordCount) / meanWords);
      for (const [term, count] of counts[field]) {
        const frequency = pagesWith.get(term) as number;
        const rarity = Math.log(1 + (pages.length - frequency + 0.5) / (frequency + 0.5));
        const termWeight = weight * termWeights[term.kind] * (term.isWeak ? weakTermWeight : 1);
        scores[index] =
          (scores[index] as number) + (termWeight * rarity * count * (saturation + 1)) / (count + damping);
        hasRareTerm ||= !term.isWeak && frequency <= pages.length / 2;
      }
      yield;
    }
  }
  return { scores, hasRareTerm };
}
