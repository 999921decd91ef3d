import { type ExcerptPage, omission, rangesWithout } from "../../documents/excerpt.js";
import { onlyPages } from "../batches.js";
import type { Reading } from "../sources.js";
import type { Outcome } from "./toolbox.js";

/** What a model has seen of a PDF: the pages that it was sent first, and those that it then read. */
export function allSeen({ session, excerpt: first }: Reading, outcomes: Outcome[]): Reading {
  const readings = outcomes.flatMap(({ reading }) => (reading?.session === session ? reading : []));
  const wholePages = [first, ...readings.flatMap(({ excerpt, isZoom }) => (isZoom ? [] : excerpt))];
  const pages = new Map<number, ExcerptPage>();
  for (const page of wholePages.flatMap((excerpt) => excerpt.pages))
    pages.set(page.page, better(page, pages.get(page.page)));
  const seen = [...pages.values()].sort((a, b) => a.page - b.page);

  const withText = seen.flatMap(({ page, cut }) => (cut ? [] : page));
  const withImage = seen.flatMap(({ page, image }) => (image ? page : []));
  // A reply's omissions of other pages than its own only say where it stopped.
  const omitted = wholePages
    .map((excerpt) =>
      excerpt === first ? first : onlyPages(excerpt, (page) => excerpt.pages.some((own) => own.page === page)),
    )
    .flatMap((excerpt) => excerpt.omitted)
    .flatMap(({ ranges, reason }) => {
      const isOfText = reason === "max_pages" || reason === "max_text_chars" || reason === "context_window";
      return omission(rangesWithout(ranges, isOfText ? withText : withImage), reason);
    });
  return { session, excerpt: { ...first, pages: seen, omitted } };
}

function better(page: ExcerptPage, earlier = page): ExcerptPage {
  const fuller = earlier.cut && !page.cut ? page : earlier;
  return { ...fuller, image: earlier.image ?? page.image, chosen: earlier.chosen };
}
