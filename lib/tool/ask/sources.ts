import type { Limits } from "../../models/limits.js";
import type { Arguments } from "../arguments.js";
import { readForPrompt } from "../choice/choose-pages.js";
import { figuresForPrompt } from "../choice/figures.js";
import type { Excerpt } from "../documents/excerpt.js";
import type { DocumentSession, Inspection } from "../documents/session.js";

export type SessionExcerpt = { session: DocumentSession; excerpt: Excerpt };

/** The strictest limit that a provider is known to have: 5 MB of base64, for Claude through Bedrock. */
export const maxImageBytes = 3_750_000;

/** Whether a call's arguments let a model that takes whole PDFs have them. */
export const mayUpload = ({ extract, allPages, explore }: Arguments) => !extract && !allPages && !explore;

/** The PDFs of one call. Each is inspected, extracted and rendered at most once, however many models are tried. */
export class Sources {
  #texts?: Promise<SessionExcerpt[]>;
  /** By whether the model takes images. */
  readonly #completed = new Map<boolean, Promise<SessionExcerpt[]>>();

  constructor(
    readonly sessions: DocumentSession[],
    readonly args: Arguments,
    readonly limits: Limits,
  ) {}

  inspect(): Promise<(SessionExcerpt & Inspection)[]> {
    return Promise.all(this.sessions.map(async (session) => ({ session, ...(await session.inspect()) })));
  }

  /** The selected pages of each PDF, as far as the limits go. */
  read(vision: boolean): Promise<SessionExcerpt[]> {
    this.#texts ??= Promise.all(this.sessions.map((session) => this.#readText(session)));
    const complete = (texts: SessionExcerpt[]) =>
      Promise.all(texts.map((text) => this.complete(text, vision, texts.length)));
    const readings = this.#completed.get(vision) ?? this.#texts.then(complete);
    this.#completed.set(vision, readings);
    return readings;
  }

  /** Adds the images that go with some text, or says which are missing. */
  async complete({ session, excerpt }: SessionExcerpt, vision: boolean, documentCount = 1): Promise<SessionExcerpt> {
    const { images, prompt, allPages } = this.args;
    if (!vision || images === false) return { session, excerpt: await session.withoutImages(excerpt) };
    const extras = figuresForPrompt(excerpt, prompt);
    const request = { maxPixels: this.limits.maxPixels, maxImageBytes, documentCount, figures: images, extras };
    // With `allPages`, a page past the budget gets its image in the next batch, and needs no OCR.
    return { session, excerpt: await session.addImages(excerpt, allPages ? { ...request, ocr: false } : request) };
  }

  async #readText(session: DocumentSession): Promise<SessionExcerpt> {
    const { pages, prompt, allPages } = this.args;
    const request = { ...this.limits, pages };
    return {
      session,
      excerpt: await (allPages
        ? session.readText({ ...request, figureBlocks: true })
        : readForPrompt(session, { ...request, prompt })),
    };
  }
}
