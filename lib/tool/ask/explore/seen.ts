import { type Excerpt, type ExcerptPage, omission, rangesWithout } from "../../documents/excerpt.js";
import { onlyPages } from "../batches.js";
import type { SessionExcerpt } from "../sources.js";
import type { ToolOutcome, ToolReading } from "./toolbox.js";

/** What a model has seen of a PDF: the pages that it was sent first, and those that it then read. */
export function allSeen({ session, excerpt: first }: SessionExcerpt, outcomes: ToolOutcome[]): SessionExcerpt {
  const read = outcomes.flatMap(({ reading }) => (reading?.session === session ? reading : []));
  const readings: ToolReading[] = [{ session, excerpt: first }, ...read];
  const withText = pagesReadThrough(readings);
  const withImage = readings.flatMap(({ excerpt, isZoom }) =>
    excerpt.pages.flatMap(({ page, image }) => (image && !isZoom ? page : [])),
  );

  const pages = new Map<number, ExcerptPage>();
  for (const page of readings.flatMap(({ excerpt }) => excerpt.pages)) {
    const earlier = pages.get(page.page) ?? page;
    const merged = { ...earlier, ...(page.text.length > earlier.text.length && page), chosen: earlier.chosen };
    const hidden = earlier.hidden?.length ? earlier.hidden : page.hidden;
    const cut = withText.includes(page.page) ? undefined : (earlier.cut ?? page.cut);
    pages.set(page.page, { ...merged, hidden, cut, image: earlier.image ?? page.image });
  }
  const omitted = [...first.omitted, ...read.flatMap(ownOmissions)].flatMap(({ ranges, reason }) => {
    const isOfImage = reason === "pixel_budget" || reason === "model_lacks_vision" || reason === "page_error";
    return omission(rangesWithout(ranges, isOfImage ? withImage : withText), reason);
  });
  const notices = readings.flatMap(({ excerpt }) =>
    excerpt.notices.filter(({ kind }) => excerpt === first || kind !== "absent_pages"),
  );
  return {
    session,
    excerpt: { ...first, pages: [...pages.values()].sort((a, b) => a.page - b.page), omitted, notices },
  };
}

/** A long page counts once its parts have been read from its start to its end. */
function pagesReadThrough(readings: ToolReading[]): number[] {
  const reached = new Map<number, number>();
  for (const { excerpt, offset = 0 } of readings.filter(({ isZoom }) => !isZoom)) {
    for (const { page, text, cut } of excerpt.pages) {
      const before = reached.get(page) ?? 0;
      if (offset <= before) reached.set(page, Math.max(before, cut ? offset + text.length : Number.POSITIVE_INFINITY));
    }
  }
  return [...reached].flatMap(([page, end]) => (Number.isFinite(end) ? [] : page));
}

/** What a reply says of other pages than its own is only where it stopped. */
function ownOmissions({ excerpt, offset }: ToolReading): Excerpt["omitted"] {
  const own = excerpt.pages.map(({ page }) => page);
  return [
    ...onlyPages(excerpt, (page) => own.includes(page)).omitted,
    ...omission(offset ? own : [], "max_text_chars"),
  ];
}
