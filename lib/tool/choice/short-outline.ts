// What the model is told of the pages that it does not get.
import { Selection } from "../../engine/pages/selection.js";
import { findHeadings } from "../../engine/search/outline.js";
import type { OutlineEntry } from "../../engine/types.js";
import { shortened } from "../../shortened.js";
import { includes, isPageFailure } from "../documents/excerpt.js";
import { internalsOf } from "../documents/reading.js";
import type { DocumentSession } from "../documents/session.js";
import { findOptions } from "./find-options.js";
import type { Survey } from "./survey.js";

/** With these, the outline takes about as much room as one page. */
const maxEntries = 50;
const maxTitleChars = 90;
/** Laying out every page to find its headings would nearly double the cost of choosing. */
const maxLaidOutPages = 30;

/** From the bookmarks, or else from the headings of the pages on which sections seem to start. */
export function outlineOfRest(
  session: DocumentSession,
  { sectionStarts, unsearched }: Survey,
  sent: ReadonlySet<number>,
): Promise<OutlineEntry[]> {
  const { signal } = session.callOptions;
  return session.use(async (document) => {
    try {
      const bookmarks = await document.outline({ bookmarksOnly: true, signal });
      const rest = bookmarks.filter(({ page }) => page !== undefined && !sent.has(page));
      if (rest.length > 0) return shorten(rest);
      const likely = upperLevels(
        sectionStarts.list().filter(({ page }) => !sent.has(page) && !includes(unsearched, page)),
        maxLaidOutPages,
      );
      const selection = new Selection({ pages: likely.map(({ page }) => page) });
      return shorten(
        await internalsOf(document).run("outline", { signal }, ({ pdf }, call) =>
          findHeadings(pdf, selection, findOptions(session), call),
        ),
      );
    } catch (error) {
      // The chosen pages are of use without it.
      if (isPageFailure(error)) return [];
      throw error;
    }
  });
}

const shorten = (outline: readonly OutlineEntry[]) =>
  upperLevels(outline, maxEntries).map((entry) => ({ ...entry, title: shortened(entry.title, maxTitleChars) }));

/** At most `count` items, in order: the upper levels, and an even sample of the first level that does not fit. */
export function upperLevels<Item extends { level: number }>(items: readonly Item[], count: number): Item[] {
  const maxLevel = Uint32Array.from(items, ({ level }) => level).sort()[count - 1] ?? Number.POSITIVE_INFINITY;
  const room = count - items.filter(({ level }) => level < maxLevel).length;
  const last = items.filter(({ level }) => level === maxLevel);
  const sample = new Set(Array.from({ length: room }, (_, index) => last[Math.floor((index * last.length) / room)]));
  return items.filter((item) => item.level < maxLevel || sample.has(item));
}
