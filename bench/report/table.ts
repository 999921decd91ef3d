// The results as text, which is also Markdown.

import { basename } from "node:path";
import { metrics } from "../quality.js";
import type { Verdict } from "./figures.js";
import {
  counted,
  describeMachine,
  formatNumber,
  formatSpread,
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
  ["pages/s", (row) => row.pagesPerSecond],
  ["p50 ms", (row) => row.p50Ms],
  ["p99 ms", (row) => row.p99Ms],
  ["CPU ms", (row) => row.cpuMs],
  ["peak MB", (row) => row.peakMb],
  ["loop p99", (row) => row.loopP99Ms],
  ["PNG kB", (row) => row.pngBytes / 1000],
];

const timeOf = ({ timeMs, bestMs, worstMs }: Row) => formatSpread(timeMs, [bestMs, worstMs]);

function formatRows(rows: Row[]): string {
  const shown = columns.filter(([, value]) => rows.some((row) => Number.isFinite(value(row))));
  return formatTable(
    ["", "ms", ...shown.map(([title]) => title)],
    rows.map((row) => [row.name, timeOf(row), ...shown.map(([, value]) => formatNumber(value(row)))]),
  );
}

const measuredOf = ({ value, range, unit }: Verdict) =>
  Number.isNaN(value) ? "not measured" : formatSpread(value, range, unit);

function boundOf({ atLeast, atMost, unit }: Verdict): string {
  if (atLeast !== undefined) return `at least ${atLeast}${unit}`;
  return atMost === undefined ? "" : `at most ${atMost}${unit}`;
}

const outcomeOf = ({ met }: Verdict) => (met === undefined ? "" : met ? "met" : "MISSED");

export function formatVerdict(verdict: Verdict): string {
  const bound = boundOf(verdict);
  return `${verdict.label}: ${measuredOf(verdict)} ${bound && `(target: ${bound})`} ${outcomeOf(verdict)}`.trimEnd();
}

const listedFiles = 5;

function formatSlowest({ byFile }: ScenarioResult): string[] {
  if (!byFile?.files.length) return [];
  const cells = byFile.files
    .slice(0, listedFiles)
    .map(({ path, oursMs, theirsMs, speed }) => [
      printable(basename(path)),
      ...[oursMs, theirsMs, speed].map(formatNumber),
    ]);
  return [formatTable(["Slowest by ratio", "ms", `${byFile.against}, ms`, "speed"], cells)];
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
  const work = `${result.about}; median of ${counted(first.rounds.length, "round")}, with their range. It took ${Math.round(result.elapsedSeconds)} s.`;
  return [heading, work, formatRows(rows), ...formatSlowest(result), notes].join("\n\n");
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

/** A row for each scenario in which these entries meet, and a column for each. */
function formatTimes(scenarios: ScenarioResult[]): string {
  const names = ["pdf-pincer", "clawpdf", "liteparse", "bare PDFium, all cores"];
  const cells = scenarios.flatMap(({ title, about, rows }) => {
    const times = names.map((name) =>
      rows
        .filter((row) => row.name === name)
        .map(timeOf)
        .join(""),
    );
    return times.filter(Boolean).length > 1 ? [[`${title} (${about})`, ...times]] : [];
  });
  return formatTable(["Work, in ms", ...names], cells);
}

export function formatSummary({ scenarios, quality }: Pick<Results, "scenarios" | "quality">): string {
  const verdicts = [...scenarios, ...(quality ? [quality] : [])].flatMap(({ name, targets }) =>
    targets.filter(({ value }) => !Number.isNaN(value)).map((verdict) => ({ name, ...verdict })),
  );
  const judged = verdicts.filter(({ met }) => met !== undefined);
  const tally = `${judged.filter(({ met }) => met).length} of ${judged.length} met. They are set for two cores.`;
  const cells = verdicts.map((verdict) => [
    `\`${verdict.name}\`: ${verdict.label}`,
    ...[measuredOf, boundOf, outcomeOf].map((cell) => cell(verdict)),
  ]);
  const targets = formatTable(["Measure", "Measured", "Target", ""], cells);
  return `## Summary\n\n${formatTimes(scenarios)}\n\n${targets}\n\nTargets: ${tally}\n`;
}
