// `npm run bench`. Results go to stdout, and progress to stderr.
import { mkdirSync, writeFileSync } from "node:fs";
import { cpus, loadavg } from "node:os";
import { join } from "node:path";
import { UsageError } from "../lib/cli/arguments.js";
import { usableCores } from "../lib/engine/runtime/host.js";
import { run } from "../scripts/programs.js";
import { startModelServer } from "../test/support/model-server.js";
import { type ContestSettings, type Player, runContest } from "./contest.js";
import type { Scenario } from "./entry.js";
import { createScratch, home, install, peers, scratch } from "./installation.js";
import { toLaunch } from "./launch.js";
import { help, type Options, parseOptions } from "./options.js";
import { formatReach, measureReach } from "./reach.js";
import { drawChart } from "./report/chart.js";
import { compareFiles, judge, toVerdict } from "./report/figures.js";
import { describeWork, type Results, type Row, type ScenarioResult } from "./report/results.js";
import { formatPreamble, formatQuality, formatScenario, formatSummary, printable } from "./report/table.js";
import { us } from "./report/targets.js";
import { scenarios } from "./scenarios/index.js";
import { scoredEngines, scoreEngines } from "./scoring.js";
import { sampleFolder } from "./work/samples.js";
import { survey } from "./work/survey.js";
import { chooseWorkload, type Workload } from "./work/workload.js";

type Heat = { name: string; scenario: Scenario; players: Player[] };

/** These adapters drive another program, so some figures would be of the driver. */
const drivers: Player["adapter"][] = ["programs", "mcp"];
const driversOwn = Object.fromEntries(
  ["idleMb", "peakMb", "loopP99Ms", "loopMaxMs", "hostCpuUsPerPage", "coresFed"].map((figure) => [figure, Number.NaN]),
);

let lastStage = "";

/** A terminal's one line follows every step. A log gets a line for each stage. */
function progress(stage = "", step = ""): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${stage} ${step}`.trimEnd());
  else if (stage && stage !== lastStage) console.error(stage);
  lastStage = stage;
}

async function planHeats(options: Options, workload: Workload): Promise<Heat[]> {
  const heats = [];
  for (const name of options.only) {
    const scenario = scenarios[name] as Scenario;
    const { entries, ...work } = await scenario.plan(workload);
    const chosen = entries.filter(({ engine }) => options.engines.includes(engine));
    const players = chosen.map((entry) => ({ repeats: 1, inFlight: 1, ...work, ...entry }));
    if (chosen.length > 0) heats.push({ name, scenario, players: players.filter(({ jobs }) => jobs.length > 0) });
  }
  return heats;
}

function judgeFiles({ byFile }: Scenario, rows: Row[]) {
  if (!byFile) return { targets: [] };
  const { against, atLeast } = byFile;
  const files = compareFiles(...[us, against].map((entry) => rows.find(({ name }) => name === entry)));
  const worst = { label: `Speed against ${against} on the worst file`, unit: "x", atLeast };
  return { byFile: { against, files }, targets: atLeast ? [toVerdict(worst, files[0]?.speed ?? Number.NaN)] : [] };
}

async function runHeat({ name, scenario, players }: Heat, settings: ContestSettings): Promise<ScenarioResult> {
  const start = performance.now();
  const { standings, faults } = await runContest(players, settings);
  const rows = standings.map(({ player, figures, jobsMs }) => ({
    ...figures,
    ...(drivers.includes(player.adapter) && driversOwn),
    engine: player.engine,
    jobs: player.jobs,
    jobsMs,
  }));
  const first = standings[0]?.player;
  const { byFile, targets } = judgeFiles(scenario, rows);
  return {
    name,
    title: scenario.title,
    headline: scenario.headline ?? false,
    about: scenario.about ?? (first ? describeWork(first) : ""),
    rows,
    targets: [...scenario.targets.map((target) => judge(target, rows)), ...targets],
    byFile,
    faults,
    elapsedSeconds: (performance.now() - start) / 1000,
  };
}

async function readFolder(folder: string, { exclude, maxFiles }: Options) {
  progress("Reading the PDFs");
  const { files, skipped } = await survey(folder, exclude, maxFiles);
  progress();
  if (files.length > 0) return { files, skipped };
  const causes = skipped.map(({ path, cause }) => `\n${printable(`${path}: ${cause}`)}`);
  throw new UsageError(`${folder} has no PDF to run on${causes.join("")}`);
}

const describeHost = (node: string, loadAverage: number): Results["machine"] => ({
  cpu: cpus()[0]?.model.trim() ?? "an unknown CPU",
  cores: usableCores(),
  system: `${process.platform} ${process.arch}`,
  node: run(node, ["--version"]).trim().slice(1),
  loadAverage,
});

/** The files are rewritten with each section, so that a run that is stopped keeps what it has measured. */
function publisher(results: Results, out: string): (section: string) => void {
  const sections: string[] = [];
  mkdirSync(out, { recursive: true });
  return (section) => {
    progress();
    console.log(section);
    sections.push(section);
    writeFileSync(join(out, "results.md"), sections.join("\n"));
    writeFileSync(join(out, "results.json"), `${JSON.stringify(results, null, 2)}\n`);
    writeFileSync(join(out, "chart.svg"), drawChart(results));
  };
}

async function benchmark(options: Options, command: string): Promise<void> {
  const { out = join(home, "results"), rounds, quality } = options;
  const [loadAverage = 0] = loadavg();
  createScratch();
  const main = await readFolder(options.folder ?? sampleFolder(), options);
  const long = options.long ? await readFolder(options.long, options) : { files: [], skipped: [] };
  const skipped = [...main.skipped, ...long.skipped];
  const heats = await planHeats(options, chooseWorkload(main.files, long.files, options.longPages));
  if (heats.length === 0) throw new UsageError("None of those engines takes part in those scenarios");
  const timed = heats.flatMap(({ players }) => players.map(({ engine }) => engine));
  const node = await install([...timed, ...(quality ? scoredEngines(options.engines) : [])]);
  const machine = describeHost(node, loadAverage);
  const results: Results = { date: new Date().toISOString(), command, machine, peers, skipped, scenarios: [] };
  const publish = publisher(results, out);
  publish(formatPreamble(results));

  const model = await startModelServer({ discard: true });
  for (const [index, heat] of heats.entries()) {
    const result = await runHeat(heat, {
      launch: (player) => toLaunch(player, { node, modelEnv: model.env, watchLoop: heat.scenario.watchLoop }),
      rounds,
      scratch,
      progress: (step) => progress(`[${index + 1}/${heats.length}] ${heat.name}`, step),
    });
    results.scenarios.push(result);
    publish(formatScenario(result));
    if (result.faults.some(({ path }) => path === undefined)) process.exitCode = 1;
  }
  await model.close();
  if (quality) {
    results.quality = await scoreEngines(quality, options.engines, node, (name) => progress(`Scoring ${name}`));
    publish(formatQuality(results.quality));
  }
  if (options.reach) publish(formatReach(await measureReach(options.reach, (file) => progress("Reach", file))));
  publish(formatSummary(results));
  console.error(`Wrote results.md, results.json and chart.svg to ${out}`);
}

try {
  const args = process.argv.slice(2);
  // npm runs scripts in the project's folder, and says in INIT_CWD where the user was.
  const options = parseOptions(args, process.env.INIT_CWD ?? process.cwd());
  if (options.help) console.log(help);
  else await benchmark(options, ["npm run bench", ...(args.length > 0 ? ["--", ...args] : [])].join(" "));
} catch (error) {
  progress();
  console.error((error as Error).message);
  process.exit(error instanceof UsageError ? 2 : 1);
}
