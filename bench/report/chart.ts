// A panel of bars for each headline scenario, as SVG.
import { describeMachine, formatNumber, type Results, type Row, type ScenarioResult } from "./results.js";

const margin = 24;
const panelWidth = 440;
const labelWidth = 150;
const longestBar = 160;
const rowHeight = 22;
const panelHeading = 46;
const colours = { ink: "#1f2328", faint: "#59636e", ours: "#0b63ce", peer: "#9aa4af", limit: "#d8dee4" };

const escaped = (text: string) => text.replace(/[<&]/g, (character) => `&#${character.charCodeAt(0)};`);

const label = (x: number, y: number, text: string, { size = 12, bold = false, fill = colours.ink, end = false } = {}) =>
  `<text x="${x}" y="${y}" font-size="${size}" fill="${fill}"${bold ? ' font-weight="bold"' : ""}` +
  `${end ? ' text-anchor="end"' : ""}>${escaped(text)}</text>`;

/** Ours first, then the peers from the fastest, then the limit. */
function barsOf({ rows }: ScenarioResult): Row[] {
  const rank = ({ engine }: Row) => (engine === "pdf-pincer" ? 0 : engine === "bare" ? 2 : 1);
  return rows
    .filter(({ name, engine }) => engine !== "pdf-pincer" || name === engine)
    .sort((a, b) => rank(a) - rank(b) || a.timeMs - b.timeMs);
}

function panel(result: ScenarioResult, left: number, top: number): string[] {
  const rows = barsOf(result);
  const slowest = Math.max(...rows.map(({ timeMs }) => timeMs));
  const ours = rows.find(({ engine }) => engine === "pdf-pincer");
  const bars = rows.flatMap((row, index) => {
    const [x, y] = [left + labelWidth, top + panelHeading + index * rowHeight];
    const width = Math.max(1, Math.round((row.timeMs / slowest) * longestBar));
    const bold = row === ours;
    const fill = bold ? colours.ours : row.engine === "bare" ? colours.limit : colours.peer;
    const ratio = ours && !bold ? ` (${(row.timeMs / ours.timeMs).toFixed(1)}×)` : "";
    return [
      label(x - 8, y + 12, row.name, { bold, end: true }),
      `<rect x="${x}" y="${y}" width="${width}" height="16" rx="2" fill="${fill}"/>`,
      label(x + width + 6, y + 12, `${formatNumber(row.timeMs)} ms${ratio}`, { bold }),
    ];
  });
  return [
    label(left, top + 16, result.title, { size: 14, bold: true }),
    label(left, top + 33, result.about, { fill: colours.faint }),
    ...bars,
  ];
}

/** If no headline scenario ran, it has only its caption. */
export function drawChart({ scenarios, machine }: Pick<Results, "scenarios" | "machine">): string {
  const shown = scenarios.filter(({ headline, rows }) => headline && rows.length > 0);
  const shapes = [
    label(margin, margin + 12, "Time for the same work: shorter is better", { size: 17, bold: true }),
    label(margin, margin + 32, `In brackets, as a multiple of pdf-pincer's time. ${describeMachine(machine)}.`, {
      fill: colours.faint,
    }),
  ];
  let top = margin + 52;
  for (let index = 0; index < shown.length; index += 2) {
    const pair = shown.slice(index, index + 2);
    shapes.push(...pair.flatMap((result, column) => panel(result, margin + column * panelWidth, top)));
    top += panelHeading + Math.max(...pair.map((result) => barsOf(result).length)) * rowHeight + 18;
  }
  const size = `width="${2 * (margin + panelWidth)}" height="${top}"`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} viewBox="0 0 ${2 * (margin + panelWidth)} ${top}" role="img"` +
      ' font-family="Helvetica, Arial, sans-serif">',
    "<title>Benchmark: time for the same work</title>",
    `<rect ${size} fill="#ffffff"/>`,
    ...shapes,
    "</svg>\n",
  ].join("\n");
}
