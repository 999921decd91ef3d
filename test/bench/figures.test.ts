import sax from "sax";
import t from "tap";
import { cpuMsOfStat, residentBytes } from "../../bench/process-tree.js";
import { drawChart } from "../../bench/report/chart.js";
import { compareFiles, judge, measure, percentile, timesByJob } from "../../bench/report/figures.js";
import { formatScenario, formatSummary } from "../../bench/report/table.js";
import { cost, excess, speed } from "../../bench/report/targets.js";

const round = (timeMs) => ({ timeMs, latenciesMs: [1, timeMs - 1], textChars: 5, pngBytes: 0, hostCpuMs: 10 });
const row = (name, ...roundsMs) => ({
  engine: name,
  ...measure(name, roundsMs.map(round), 50, { cpuMs: 330, idleMb: 40, peakMb: 60 }),
});
const rows = [row("pdf-pincer", 100, 900, 90), row("clawpdf", 250, 240, 260)];

t.test("figures are medians and ranks over the rounds", async (t) => {
  t.hasStrict(rows[0], { timeMs: 100, bestMs: 90, pagesPerSecond: 500, p50Ms: 1, p99Ms: 899 });
  t.hasStrict(rows[0], { cpuMs: 110, hostCpuUsPerPage: 200, coresFed: 10 });
  t.ok(Number.isNaN(percentile([], 0.5)));
});

t.test("a target is met, missed, or not judged", async (t) => {
  t.hasStrict(judge(speed("clawpdf", 2.5), rows), { value: 2.5, met: true });
  t.hasStrict(judge(speed("clawpdf", 2.6), rows), { met: false });
  t.hasStrict(judge(cost("clawpdf", "pdf-pincer", 2.4), rows), { value: 2.5, met: false });
  t.equal(judge(speed("clawpdf"), rows).met, undefined, "no bound");
  t.equal(judge(speed("mupdf", 2), rows).met, undefined, "the peer did not run");
});

t.test("a ratio's range is of rounds that ran side by side", async (t) => {
  t.strictSame(judge(speed("clawpdf"), rows).range, [240 / 900, 260 / 90]);
  t.hasStrict(judge(excess("clawpdf", "pdf-pincer"), rows), { range: [-330, 85] });
});

const jobs = [{ path: "/in/a.pdf" }, { path: "/in/b.pdf" }];
const files = compareFiles({ jobs, jobsMs: timesByJob([100, 900, 90].map(round)) }, { jobs, jobsMs: [3, 198] });

t.test("files are listed from the worst ratio, not from the longest time", async (t) => {
  t.strictSame(files[0], { path: "/in/b.pdf", oursMs: 99, theirsMs: 198, speed: 2 });
  t.equal(compareFiles({ jobs, jobsMs: [1, 99] }, { jobs, jobsMs: [1, 198] })[0].path, "/in/a.pdf");
  t.strictSame(compareFiles({ jobs, jobsMs: [1, 2] }, undefined), [], "the peer did not run");
});

const result = {
  byFile: { against: "clawpdf", files },
  name: "text",
  title: "Text <& more>",
  about: "2 files",
  elapsedSeconds: 4,
  headline: true,
  rows,
  targets: [speed("clawpdf", 2), speed("clawpdf", 3), speed("mupdf", 2)].map((target) => judge(target, rows)),
  faults: [{ entry: "mupdf", path: "bad\x1b[2J.pdf", cause: "no trailer" }],
};

t.test("the table puts each figure beside its target", async (t) => {
  const text = formatScenario(result);
  t.match(text, /\| clawpdf +\| +250 \(240 to 260\) \|/);
  t.match(text, "Speed against clawpdf: 2.50x (0.267 to 2.89) (target: at least 2x) met");
  t.match(text, "Speed against clawpdf: 2.50x (0.267 to 2.89) (target: at least 3x) MISSED");
  t.match(text, "Speed against mupdf: not measured (target: at least 2x)\n");
  t.match(text, "Left out for all: bad [2J.pdf. mupdf: no trailer");
  t.match(text, /\| b\.pdf +\| +99\.0 \| +198 \| +2\.00 \|/);
  t.notMatch(text, "PNG kB");
  t.match(formatSummary({ scenarios: [result] }), "1 of 2 met");
});

t.test("the chart is XML, with bars in proportion", async (t) => {
  const bars = [];
  const parser = sax.parser(true);
  parser.onopentag = ({ attributes }) => attributes.rx && bars.push(Number(attributes.width));
  parser.write(drawChart({ scenarios: [result], machine: { cpu: "A&B", cores: 2 } })).close();
  t.equal(bars.length, 2);
  t.equal(bars[1] / bars[0], 2.5);
});

t.test("/proc is read without counting a page twice", async (t) => {
  t.equal(cpuMsOfStat("7 (odd) name) S 1 7 7 0 -1 4194304 90 0 0 0 11 2 30 4 20 0 1"), 470);
  const mapping = (inode, name, rss, pss, anonymous = 0) =>
    `7f00-7f10 r--s 0000 00:01 ${inode}    ${name}\nRss: ${rss} kB\nPss: ${pss} kB\nPss_Dirty: 7 kB\nAnonymous: ${anonymous} kB\n`;
  const kilobytes = (smaps, files = []) => residentBytes(smaps, new Map(files)) / 1024;
  t.equal(kilobytes([mapping(0, "", 9, 9, 9), mapping(0, "[heap]", 4, 2, 4)]), 11);
  t.equal(
    kilobytes([mapping(5, "/bin/node", 50, 3, 1), mapping(5, "/bin/node", 30, 2, 1)]),
    51,
    "whoever else runs it",
  );
  const shared = mapping(6, "/memfd:pdf (deleted)", 8, 4);
  t.equal(kilobytes([shared, shared]), 8);
  t.equal(kilobytes([shared, shared], [[6, 20 * 1024]]), 20, "an open memory file counts in full");
});
