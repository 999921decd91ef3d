// The results as text, which is also Markdown.

import type { Verdict } from "./figures.js";
import { metrics } from "./quality.js";
import {
  counted,
  describeMachine,
  formatNumber,
  type QualityResult,
  type Results,
  type Row,
  type ScenarioResult,
} from "./results.js";

/** File names and engines' messages must not drive the terminal. */
export const printable = (text: string) => text.replace(/\p{Cc}+/gu, " ").trim();

const bullets = (lines: string[]) => lines.map((line) => `- ${line}\n`).join("");

/** The first column is aligned left, and the others right. */
function formatTable(header: string[], rows: string[][]): string {
  const widths = header.map((title, column) =>
    Math.max(2, title.length, ...rows.map((row) => row[column]?.length ?? 0)),
  );
  const line = (cells: string[]) =>
    `| ${cells.map((cell, column) => cell[column === 0 ? "padEnd" : "padStart"](widths[column] ?? 0)).join(" | ")} |`;
  const rule = widths.map((width, column) => (column === 0 ? "" : ":").padStart(width, "-"));
  return [header, rule, ...rows].map(line).join("\n");
}

const columns: [title: string, value: (row: Row) => number][] = [
  ["ms", (row) => row.timeMs],
  ["best", (row) => row.bestMs],
  ["pages/s", (row) => row.pagesPerSecond],
  ["p50 ms", (row) => row.p50Ms],
  ["p99 ms", (row) => row.p99Ms],
  ["CPU ms", (row) => row.cpuMs],
  ["peak MB", (row) => row.peakMb],
  ["loop p99", (row) => row.loopP99Ms],
  ["PNG kB", (row) => row.pngBytes / 1000],
];

function formatRows(rows: Row[]): string {
  const shown = columns.filter(([, value]) => rows.some((row) => Number.isFinite(value(row))));
  return formatTable(
    ["", ...shown.map(([title]) => title)],
    rows.map((row) => [row.name, ...shown.map(([, value]) => formatNumber(value(row)))]),
  );
}

export function formatVerdict({ label, value, unit, atLeast, atMost, met }: Verdict): string {
  const measured = `${label}: ${Number.isNaN(value) ? "not measured" : formatNumber(value) + unit}`;
  if ((atLeast ?? atMost) === undefined) return measured;
  const bound = atLeast === undefined ? `at most ${atMost}` : `at least ${atLeast}`;
  return `${measured} (target: ${bound}${unit})${met === undefined ? "" : met ? " met" : " MISSED"}`;
}

export function formatScenario(result: ScenarioResult): string {
  const { name, title, rows, targets, faults } = result;
  const heading = `## ${title} (${name})`;
  const problems = faults.map(({ entry, path, cause }) =>
    printable(path ? `Left out for all: ${path}. ${entry}: ${cause}` : `FAILED: ${entry}: ${cause}`),
  );
  const [first] = rows;
  const notes = bullets([...(first ? targets.map(formatVerdict) : []), ...problems]);
  if (!first) return `${heading}\n\n${notes || "Not run: the folder has no files for it.\n"}`;
  const work = `${result.about}; median of ${counted(first.roundsMs.length, "round")}.`;
  return [heading, work, formatRows(rows), notes].join("\n\n");
}

export function formatQuality({ rows, targets }: QualityResult): string {
  const cells = rows.map((row) => [row.name, ...metrics.map((metric) => formatNumber(row[metric]))]);
  const failures = rows.flatMap(({ name, failed }) => failed.map((file) => printable(`${name} failed on ${file}`)));
  const notes = bullets([...targets.map(formatVerdict), ...failures]);
  return `## Quality of Markdown, from 0 to 1\n\n${formatTable(["", ...metrics], cells)}\n\n${notes}`;
}

export function formatPreamble({ command, machine, skipped }: Results): string {
  const load = `Load average at the start: ${machine.loadAverage.toFixed(2)}.`;
  const notes = bullets(skipped.map(({ path, cause }) => printable(`Skipped ${path}: ${cause}`)));
  return `# ${printable(command)}\n\n${describeMachine(machine)}. ${load}\n${notes}`;
}

export function formatSummary({ scenarios, quality }: Pick<Results, "scenarios" | "quality">): string {
  const judged = [...scenarios, ...(quality ? [quality] : [])].flatMap(({ name, targets }) =>
    targets.filter(({ met }) => met !== undefined).map((verdict) => ({ name, ...verdict })),
  );
  const missed = judged.filter(({ met }) => !met);
  const lines = bullets(missed.map((verdict) => `${verdict.name}: ${formatVerdict(verdict)}`));
  return `## Targets\n\n${judged.length - missed.length} of ${judged.length} met. They are set for two cores.\n${lines}`;
}
