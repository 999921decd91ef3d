import type { Excerpt } from "../documents/excerpt.js";
import type { WantedImage } from "../documents/reading.js";

/** The figures of an excerpt, from the one that bears most on the prompt: the `extras` of `session.addImages`. */
export function figuresForPrompt(excerpt: Excerpt, _prompt: string): WantedImage[] {
  const pages = new Map(excerpt.pages.map((page) => [page.page, page]));
  return (excerpt.relevance ?? [...pages.keys()]).filter((page) => pages.get(page)?.figure).map((page) => ({ page }));
}
