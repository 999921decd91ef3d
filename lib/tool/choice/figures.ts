// Which figures to show with a prompt, and what part of their pages.
import type { Box } from "../../engine/types.js";
import { byRelevance, type Excerpt, type ExcerptPage } from "../documents/excerpt.js";
import type { WantedImage } from "../documents/images.js";

/** A prompt with one of these asks how something looks, which may be too small to have been taken for a figure. */
const looks =
  /\b(?:figure|fig|chart|graph|diagram|picture|image|photo(?:graph)?|illustration|drawing|screenshot|map|icon|logo|signature|stamp|colou?r(?:ed)?)s?\b/i;
/** For such a prompt, this many of the best pages are shown whole. */
const wholePageCount = 2;

/** The `extras` of `session.addImages`: each page's figures as one crop, from the page that bears most on the prompt. */
export function figuresForPrompt(excerpt: Excerpt, prompt: string): WantedImage[] {
  const wholePages = excerpt.relevance && looks.test(prompt) ? wholePageCount : 0;
  return byRelevance(excerpt).flatMap((page, index): WantedImage | [] => {
    if (index < wholePages && !page.blank) return { page: page.page };
    return page.figure ? { page: page.page, region: regionOf(page) } : [];
  });
}

function regionOf({ blocks = [] }: ExcerptPage): Box | undefined {
  const boxes = blocks.flatMap(({ kind, boxes }) => (kind === "figure" ? boxes : []));
  if (boxes.length === 0) return undefined;
  const x = Math.min(...boxes.map((box) => box.x));
  const y = Math.min(...boxes.map((box) => box.y));
  const right = Math.max(...boxes.map((box) => box.x + box.width));
  const bottom = Math.max(...boxes.map((box) => box.y + box.height));
  return { x, y, width: right - x, height: bottom - y };
}
