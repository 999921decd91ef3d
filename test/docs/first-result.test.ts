// The README shows a command and its output. This makes the file, and checks that the output is the real one.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import t from "tap";
import { root } from "../../scripts/programs.js";
import { cli, runNode } from "../cli/run-program.js";
import { centred, left, records } from "../markdown/accounts.js";
import { rule } from "../markdown/pages.js";
import { scanPage } from "../support/documents.js";
import { PdfWriter, showText } from "../support/pdf-writer.js";
import { photograph } from "../support/scans.js";

const rows = [
  ["", "2030", "2031"],
  ["Berths and moorings", "1,150", "1,200"],
  ["Pilots", "", "310"],
  ["Storage", "640", "(75)"],
  ["All services", "1,790", "1,435"],
];
const feesPage = [
  showText("Fees of the harbour office", 72, 720, 18, "F2"),
  left("Fees are due within 3045 days of the invoice, and late payers lose their place at the quay.", 72, 690),
  "159.8 692.8 11.1 0.6 re f\n",
  centred("Income", 260, 650) + rule(210, 646, 310, 646) + records(rows, [240, 305], 634),
];
const writer = new PdfWriter();
writer.page({ content: feesPage.join("") });
writer.page(scanPage(writer, await photograph(showText("Receipt 1042: paid in full, 1,284.50.", 72, 700, 12))));

const readme = readFileSync(join(root, "README.md"), "utf8");
const [, line = "", shown] = /^```console\n\$ npx pdf-pincer (.*?)\n(.*?)^```/ms.exec(readme) ?? [];
const cwd = t.testdir({ "fees.pdf": writer.finish() });
const { stdout, stderr } = await runNode([cli, ...line.split(" ")], { cwd });
t.equal(stdout + stderr, shown);
