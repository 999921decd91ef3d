import { spawnSync } from "node:child_process";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import t from "tap";
import { packTarball } from "../../scripts/release/tarball.js";
import { decodePng } from "../compat/outcome.js";
import { lockedPdf, mark, pagesPdf, prose, scanPdf } from "../support/documents.js";
import { runAgentTurn, textOf } from "../support/openclaw/agent-turn.js";
import { installApart, installOpenClaw } from "../support/openclaw/install.js";
import { analysis, finalAnswer } from "../support/openclaw/mock-model.js";
import { showLines } from "../support/pdf-writer.js";
import { slowPdf } from "../support/slow-page.js";

const tarball = packTarball();
const files = {
  "text.pdf": pagesPdf({ content: showLines([...prose(5), "The warden hears every com-", "plaint in the morning."]) }),
  "scan.pdf": scanPdf(),
  "locked.pdf": lockedPdf("open sesame"),
  "slow.pdf": slowPdf(),
};
const pdfCall = (pdf, more = {}) => ({ name: "pdf", arguments: { pdf, ...more } });
const calls = [
  pdfCall("text.pdf"),
  pdfCall("scan.pdf"),
  pdfCall("locked.pdf", { password: "open sesame" }),
  pdfCall("locked.pdf"),
];

/** Checks what holds for either engine, and returns what tells them apart. */
async function readsEveryFile(t, turn) {
  const { answer, toolResults, pdfRequests } = await runAgentTurn({ ...turn, files, calls });
  t.equal(answer, finalAnswer);
  t.match(toolResults, [analysis, analysis, analysis, "extraction failed"]);
  const [text, scan, locked] = pdfRequests;
  t.match(textOf(locked), mark(1));
  const png = Buffer.from(scan[0].image_url.url.split(",")[1], "base64");
  const { width, height, rgba } = decodePng(png);
  t.strictSame([width, height], [816, 1056]);
  t.ok(rgba.filter((value) => value < 60).length > 100_000, "the scan's ink is in the image");
  return { brokenWord: /every (\S+)/.exec(textOf(text))[1], pngColourType: png[25] };
}

const ours = { brokenWord: "complaint", pngColourType: 0 };

/** Kills the worker of this OpenClaw that has spent a second of processor time, which only the slow page takes. */
async function killBusyWorker(pid, signal) {
  for (;;) {
    await setTimeout(200, undefined, { signal });
    const { stdout } = spawnSync("ps", ["--ppid", String(pid), "-o", "pid=,cputimes=,comm="], { encoding: "utf8" });
    const busy = /^\s*(\d+)\s+[1-9]\d*\s+pdf-pincer/m.exec(stdout);
    if (busy) return void process.kill(Number(busy[1]), "SIGKILL");
  }
}

t.test("as a control, OpenClaw with its own clawpdf", async (t) => {
  t.strictSame(await readsEveryFile(t, { openclaw: installOpenClaw() }), {
    brokenWord: "com\uFFFEplaint",
    pngColourType: 6,
  });
});

t.test("with an override", async (t) => {
  t.strictSame(await readsEveryFile(t, { openclaw: installOpenClaw(tarball) }), ours);
});

t.test("with the resolve hook, and the install untouched", async (t) => {
  const env = { NODE_OPTIONS: `--import=${pathToFileURL(installApart(tarball))}/dist/register.js` };
  t.strictSame(await readsEveryFile(t, { openclaw: installOpenClaw(), env }), ours);
});

t.test(
  "a worker killed mid-page fails its call, and OpenClaw goes on",
  { skip: process.platform !== "linux" },
  async (t) => {
    const turn = { openclaw: installOpenClaw(tarball), files, calls: [pdfCall("slow.pdf"), pdfCall("text.pdf")] };
    const { answer, toolResults, pdfRequests } = await runAgentTurn({ ...turn, during: killBusyWorker });
    t.equal(answer, finalAnswer);
    t.match(toolResults, ["extraction failed", analysis]);
    t.match(textOf(pdfRequests[0]), "complaint");
  },
);
