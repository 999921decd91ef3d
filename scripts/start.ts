// `npm start`: asks a model about the user's PDF or a generated one, or shows what a model would get.
import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { askFlags, howToAddAKey } from "../lib/cli/ask.js";
import { openPdf } from "../lib/index.js";
import { createPdfTool } from "../lib/tool/index.js";
import { pagesPdf, prose, type Raster, scanPage } from "../test/support/documents.js";
import { type PageSpec, PdfWriter, showLines, showText } from "../test/support/pdf-writer.js";
import { root } from "./programs.js";

const titledPage = (title: string, lines: string[]): PageSpec => ({
  content: showText(title, 72, 720, 18, "F2") + showLines(lines, 72, 685),
});

/** A page as a scanner would leave it: pixels, and no text. */
async function scanOf(page: PageSpec): Promise<Raster> {
  using document = await openPdf(pagesPdf(page));
  const { width, height, rgba } = document.page(1).render({ dpi: 200 });
  return { width, height, grey: Buffer.from(rgba.filter((_, index) => index % 4 === 1)) };
}

async function writeSample(): Promise<string> {
  const receipt = titledPage("Receipt 1042", [
    "Received at the north quay: 340 sacks of grain and 75 barrels of salt.",
    "Harbour fees paid in full: 1,284.50.",
  ]);
  const writer = new PdfWriter();
  writer.page(titledPage("Harbour office report", prose(5)));
  writer.page(titledPage("Fees", [...prose(3, 2), "The receipt for this month's largest cargo is on the next page."]));
  writer.page(scanPage(writer, await scanOf(receipt)));
  mkdirSync(join(root, ".cache"), { recursive: true });
  const path = join(root, ".cache/sample.pdf");
  writeFileSync(path, writer.finish());
  return path;
}

const args = process.argv.slice(2);
const { values, positionals } = parseArgs({ args, options: askFlags, strict: false });
if (positionals.length === 0) {
  const sample = await writeSample();
  console.error(`Using a sample with two text pages and a scanned one: ${sample}`);
  args.unshift(sample, "--prompt", "Summarize this report. What fees does the receipt show?");
}
const hasModel = values.config !== undefined || createPdfTool() !== null;
const command = [join(root, "dist/cli/main.js"), "ask", ...args, ...(hasModel ? [] : ["--dry-run"])];
// npm runs scripts in the project's folder, and says in INIT_CWD where the user was.
const { status } = spawnSync(process.execPath, command, { cwd: process.env.INIT_CWD, stdio: "inherit" });
if (status === 0 && !hasModel) console.error(`\nNo key was found, so no model was asked. ${howToAddAKey}`);
process.exitCode = status ?? 1;
