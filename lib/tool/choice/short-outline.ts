import type { OutlineEntry } from "../../engine/types.js";

/** With these, the outline takes about as much room as one page. */
const maxEntries = 50;
const maxTitleChars = 90;

/** The outline of the pages that are not `sent`: its upper levels, and an even sample of the first that does not fit. */
export function shortOutline(outline: readonly OutlineEntry[], sent: ReadonlySet<number>): OutlineEntry[] {
  const rest = outline.filter(({ page }) => page !== undefined && !sent.has(page));
  const maxLevel = rest.map(({ level }) => level).sort((a, b) => a - b)[maxEntries - 1] ?? Number.POSITIVE_INFINITY;
  const room = maxEntries - rest.filter(({ level }) => level < maxLevel).length;
  const last = rest.filter(({ level }) => level === maxLevel);
  const sample = new Set(Array.from({ length: room }, (_, index) => last[Math.floor((index * last.length) / room)]));
  return rest
    .filter((entry) => entry.level < maxLevel || sample.has(entry))
    .map(({ title, ...entry }) => ({
      ...entry,
      title: title.length > maxTitleChars ? `${title.slice(0, maxTitleChars)}…` : title,
    }));
}
