import type { Block, TextBlock } from "../structure/blocks.js";
import { anyMarker } from "../text/markers.js";
import type { PageNote } from "../text/notes.js";
import { escapeInline, escapeLines, withoutControls } from "./escape.js";
import { lateMarks, withoutLinkMarks } from "./marks.js";

const deepestItem = 6;

/** `levels` has the blocks that are headings. */
export function writeBlocks(blocks: readonly Block[], levels: ReadonlyMap<Block, number>): string {
  let markdown = "";
  let list: OpenItem[] = [];
  for (const block of blocks) {
    const level = levels.get(block);
    const isItem = block.kind === "item" && !level;
    if (markdown) markdown += isItem && list.length > 0 ? "\n" : "\n\n";
    if (!isItem) list = [];
    if (block.kind === "table") markdown += writeTable(block.rows);
    else if (level) markdown += writeHeading(block.text, level);
    else if (block.kind === "code") markdown += writeCode(block.text);
    else markdown += isItem ? writeItem(block, list) : escapeLines(block.text);
  }
  return markdown;
}

export function writeNote({ title, lines }: PageNote): string {
  const items = lines.map((line) => `- ${escapeLines(withoutLinkMarks(line))}`);
  return `[${title}]\n\n${items.join("\n")}`;
}

function writeHeading(text: string, level: number): string {
  return `${"#".repeat(level)} ${escapeInline(text.replace(/\s+/g, " ")).replace(closingHash, "\\#")}`;
}

const closingHash = new RegExp(`#(?=[${lateMarks}]*$)`);

function writeTable(rows: readonly string[][]): string {
  const lines = rows.map((cells) => `| ${cells.map(escapeInline).join(" | ")} |`);
  lines.splice(1, 0, `|${" --- |".repeat(rows[0]?.length ?? 0)}`);
  return lines.join("\n");
}

function writeCode(code: string): string {
  const runs = code.replace(anyMarker, "").match(/`+/g) ?? [];
  const fence = "`".repeat(runs.reduce((longest, run) => Math.max(longest, run.length + 1), 3));
  return `${fence}\n${withoutControls(code)}\n${fence}`;
}

/** An item that later ones may be nested in: where it is on the page, and where its text starts in the Markdown. */
type OpenItem = { indent: number; margin: string };

/** A bullet or a number that Markdown knows. Other markers, such as "(a)", stay in the text. */
const itemMarker = new RegExp(`^([${lateMarks}]?)(?:(\\d{1,3}[.)])|[^\\s\\w${lateMarks}\ufdd2])\\s+`);

function writeItem({ text, indent, size }: TextBlock, list: OpenItem[]): string {
  while (list.length >= deepestItem || (list.at(-1)?.indent ?? Number.NEGATIVE_INFINITY) > indent - 0.7 * size)
    list.pop();
  const [matched = "", mark = "", marker = "-"] = itemMarker.exec(text) ?? [];
  const lead = `${list.at(-1)?.margin ?? ""}${marker} `;
  const margin = " ".repeat(lead.length);
  list.push({ indent, margin });
  return lead + escapeLines(mark + text.slice(matched.length)).replaceAll("\n", `\n${margin}`);
}
