import type { PageRange } from "../../pages/ranges.js";
import { mapInSteps, type Steps } from "../../runtime/pace.js";
import { detached } from "../../text/marked-text.js";
import { foldText } from "../folding.js";
import { type Language, languageOf } from "./languages.js";
import { numberedNamesIn, takePageMentions } from "./places.js";
import { isRequestWord } from "./request-words.js";
import { createWordSplitter, isNumber, wordsOf } from "./words.js";

/** Of a longer prompt, the start and the end are read, where the question is. */
const maxQuestionChars = 8000;
/** The lists also hold long words that can be a subject, such as the Spanish "acuerdo". Those count, but weakly. */
const maxStopWordLetters = 4;
const maxSampleWords = 800;
const maxRememberedWords = 50_000;
/** V8 copies a shorter match, and makes a longer one a slice that keeps its whole page in memory. */
const minSliceChars = 13;

/** A word of the question, two that stand together, or a numbered name. A weak one says nothing of the subject. */
export type Term = { kind: "word" | "pair" | "name"; isWeak: boolean };

/** What a word on a page is. */
export type Word = { term: Term | undefined; isStop: boolean; isNumber: boolean; isLowerCase: boolean };

function shorten(question: string): string {
  const half = maxQuestionChars / 2;
  const text = question.length > maxQuestionChars ? `${question.slice(0, half)}\n${question.slice(-half)}` : question;
  return text.normalize("NFKC").replace(/[^\S\n]+/g, " ");
}

/** A question as terms, and the means to recognise them on a page. */
export class Question {
  /** It has a number, such as a year, or asks "how much". */
  readonly isAboutNumbers: boolean;
  /** By folded form and by stem. */
  readonly #terms = new Map<string, Term>();
  readonly #pairs = new Map<Term, Map<Term, Term>>();
  readonly #names: Map<string, Term>;
  readonly #words = new Map<string, Word>();

  private constructor(
    text: string,
    readonly namedPages: PageRange[],
    private readonly language: Language,
    private readonly split: (line: string) => string[],
  ) {
    this.#names = new Map(numberedNamesIn(text).map((name) => [name, { kind: "name", isWeak: false }]));
    this.isAboutNumbers = /\p{Nd}|how (?:many|much)/iu.test(text);
  }

  /**
   * `sample` is some of the document's text, which tells the language of a question that is only keywords. The first
   * question of a process loads word lists and dictionaries, hence the steps.
   */
  static *parse(text: string, sample = ""): Steps<Question> {
    const { ranges, rest } = takePageMentions(shorten(text));
    const clauses = yield* mapInSteps(rest.split(/[,.:;?!)/+]\s|[(\n。、]/), wordsOf);
    const words = clauses.flat();
    const split = createWordSplitter([...new Set(words)]);
    const known = [...words, ...split(sample).slice(0, maxSampleWords)].map((word) => foldText(word));
    const question = new Question(rest, ranges, yield* languageOf(rest, known), split);
    yield* mapInSteps(clauses, (clause) => question.#addClause(clause));
    return question;
  }

  /** Whether it asks for anything in particular, unlike "Summarize this document". */
  get hasSubject(): boolean {
    return this.namedPages.length > 0 || [...this.#terms.values()].some((term) => !term.isWeak);
  }

  wordsIn(line: string): Word[] {
    if (this.#words.size > maxRememberedWords) this.#words.clear();
    return this.split(line).map((word) => this.#words.get(word) ?? this.#learn(word));
  }

  /** In either order, so that "income statement" finds "statement of income". */
  pairOf(first: Term, second: Term): Term | undefined {
    return this.#pairs.get(first)?.get(second);
  }

  get hasNames(): boolean {
    return this.#names.size > 0;
  }

  nameOf(key: string): Term | undefined {
    return this.#names.get(key);
  }

  #addClause(clause: string[]): void {
    const words = clause.filter((word) => !this.#isStop(word));
    let previous: Term | undefined;
    for (const [index, word] of words.entries()) {
      // The number in "5 bullet points" is part of the request.
      const folded = foldText((isNumber(word) && word.length < 4 && words[index + 1]) || word);
      const isWeak = isRequestWord(folded) || this.language.stopWords.has(folded);
      const term = this.#termOf(word) ?? { kind: "word", isWeak };
      term.isWeak &&= isWeak;
      this.#terms.set(foldText(word), term).set(this.#stemOf(word), term);
      if (previous && previous !== term && !this.pairOf(previous, term)) {
        const pair: Term = { kind: "pair", isWeak: previous.isWeak && term.isWeak };
        this.#pairs.set(previous, (this.#pairs.get(previous) ?? new Map()).set(term, pair));
        this.#pairs.set(term, (this.#pairs.get(term) ?? new Map()).set(previous, pair));
      }
      previous = term;
    }
  }

  #learn(text: string): Word {
    const isStop = this.#isStop(text);
    const term = isStop ? undefined : this.#termOf(text);
    const word = { term, isStop, isNumber: isNumber(text), isLowerCase: /^\p{Ll}/u.test(text) };
    this.#words.set(text.length < minSliceChars ? text : detached(text), word);
    return word;
  }

  #isStop(word: string): boolean {
    if (/^[a-z]$/i.test(word)) return true;
    return word.length <= maxStopWordLetters && !isNumber(word) && this.language.stopWords.has(foldText(word));
  }

  #termOf(word: string): Term | undefined {
    if (isNumber(word)) return this.#terms.get(this.#stemOf(word));
    return this.#terms.get(foldText(word)) ?? this.#terms.get(this.#stemOf(word));
  }

  #stemOf(word: string): string {
    return isNumber(word) ? word.replaceAll(",", "") : foldText(this.language.stem(word.toLowerCase()) || word);
  }
}
