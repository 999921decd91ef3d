import { PdfError, pageFailure } from "../errors.js";
import type { Call } from "../runtime/calls.js";
import type { PageShape } from "../runtime/document-reply.js";
import { Job, only } from "../runtime/job.js";
import type { SharedPdf } from "../runtime/shared-pdf.js";

/** Bounds what a walk through a very long document leaves behind. */
const maxRemembered = 4096;

/** The sizes of a document's pages, which are needed before they can be drawn. */
export class PageShapes {
  readonly #known = new Map<number, PageShape>();

  constructor(private readonly pdf: SharedPdf) {}

  remember(page: number, { width, height, label }: PageShape): void {
    if (this.#known.size >= maxRemembered) this.#known.clear();
    this.#known.set(page, { width, height, label });
  }

  /** Undefined if the page has not been measured, or is broken. */
  known(page: number): PageShape | undefined {
    const shape = this.#known.get(page);
    return shape && isSound(shape) ? shape : undefined;
  }

  async measure(page: number, call: Call): Promise<PageShape | PdfError> {
    const shape = this.#known.get(page);
    return shape ? this.#check(page, shape) : this.#learn(page, await this.#job(page, call).results());
  }

  measureSync(page: number, call: Call): PageShape {
    return this.known(page) ?? only([this.#learn(page, this.#job(page, call).resultsSync())]);
  }

  #job(page: number, call: Call) {
    return new Job(this.pdf, [{ operation: "measure", page }], call);
  }

  #learn(first: number, [shapes = []]: (PageShape[] | PdfError)[]): PageShape | PdfError {
    if (shapes instanceof PdfError) return shapes;
    for (const [offset, shape] of shapes.entries()) this.remember(first + offset, shape);
    return this.#check(first, shapes[0]);
  }

  #check(page: number, shape: PageShape | undefined): PageShape | PdfError {
    if (shape && isSound(shape)) return shape;
    return this.pdf.nameFileIn(pageFailure(page, { detail: "the page is missing or damaged" }));
  }
}

const isSound = ({ width, height }: PageShape) => width > 0 && height > 0;
