import t from "tap";
import { fileOf } from "../fidelity/page-of.js";
import { showText } from "../support/pdf-writer.js";
import { mappedPage } from "../support/scripts.js";
import { body, cells, extractMarkdown, grid, markdownOf, rule, tablesOf } from "./pages.js";

const xs = [72, 200, 300, 400];
const ledger = [
  ["Item", "Debit", "Credit", "Balance"],
  ["Brought forward", "", "", "900"],
  ["Rope", "250", "", "650"],
  ["Rope", "", "250", "900"],
];
const tablesIn = async (...contents) => tablesOf(await markdownOf(contents.flat().join("")));

t.test("empty cells are kept, however the table is drawn", async (t) => {
  const byColumn = xs.flatMap((x, c) =>
    cells(
      ledger.map((row) => [row[c]]),
      [x],
    ),
  );
  t.strictSame(await tablesIn(body(770), cells(ledger, xs), body(600)), [ledger], "row by row");
  t.strictSame(await tablesIn(body(770), byColumn, body(600)), [ledger], "column by column");
  t.strictSame(
    await tablesIn(cells(ledger, xs), grid([68, 196, 296, 396, 480], [713, 695, 677, 659, 641])),
    [ledger],
    "ruled",
  );
  t.strictSame(await tablesIn("0 1 -1 0 750 0 cm\n", cells(ledger, xs)), [ledger], "sideways");
});

t.test("wrapped cells are joined", async (t) => {
  const expected = [
    ["Cargo", "Berth", "Tons"],
    ["Timber from the northern forests", "East quay by the crane", "40"],
    ["Salt", "West quay", "12"],
  ];
  const content = [
    cells([expected[0]], xs),
    cells(
      [
        ["Timber from the", "East quay", "40"],
        ["northern forests", "by the crane"],
      ],
      xs,
      682,
      12,
    ),
    cells([expected[2]], xs, 652),
  ];
  t.strictSame(await tablesIn(...content), [expected], "unruled");
  t.strictSame(await tablesIn(...content, grid([68, 196, 296, 396], [713, 695, 665, 647])), [expected], "ruled");
});

t.test("stacked headers become one row", async (t) => {
  const content = [
    showText("Tons landed", 322, 700, 10),
    showText("Port", 72, 691, 10),
    cells(
      [
        ["", "Spring", "Summer", "Autumn"],
        ["Aldham", "1", "2", "3"],
        ["Brill", "4", "5", "6"],
      ],
      xs,
      682,
    ),
    grid([68, 196, 496], [713, 677, 659, 641]),
    rule(196, 695, 496, 695) + rule(296, 695, 296, 641) + rule(396, 695, 396, 641),
  ];
  t.strictSame((await tablesIn(...content))[0].slice(0, 2), [
    ["Port", "Tons landed / Spring", "Tons landed / Summer", "Tons landed / Autumn"],
    ["Aldham", "1", "2", "3"],
  ]);
});

t.test("rows between two rules stay apart, and so do neighbouring tables", async (t) => {
  t.strictSame(await tablesIn(cells(ledger, xs), grid([68, 196, 296, 396, 480], [713, 695, 641])), [ledger]);
  const caption = showText("Table 2. The same accounts, as the warden of the harbour kept them", 72, 626, 10);
  t.strictSame(await tablesIn(cells(ledger, xs), caption, cells(ledger, xs, 606)), [ledger, ledger]);
});

t.test("a right-to-left table starts at its right", async (t) => {
  const visual = ["2021    2020    םש ", "  12      34    חמק", "  56      78    חלמ"];
  const { text } = await extractMarkdown(fileOf((writer) => mappedPage(writer, visual)));
  t.strictSame(tablesOf(text), [
    [
      ["שם", "2020", "2021"],
      ["קמח", "34", "12"],
      ["מלח", "78", "56"],
    ],
  ]);
});

t.test("what only looks like a table is none", async (t) => {
  const labels = cells(
    [
      ["30", "north", "3"],
      ["20", "south", "2"],
      ["10", "west", "1"],
    ],
    [72, 200, 400],
    700,
    30,
  );
  t.equal((await tablesIn(labels)).length, 1, "without the curve, these labels would be one");
  t.strictSame(await tablesIn(labels, "90 640 m 150 720 250 620 390 705 c S\n"), [], "a chart");
  const items = ["Count the crates", "Check the bill", "Open the gate", "Note the fee"];
  t.strictSame(
    await tablesIn(
      cells(
        items.map((item, n) => [`${n + 1}.`, item]),
        [72, 110],
      ),
    ),
    [],
    "a list",
  );
  t.strictSame(await tablesIn(body(700), grid([60, 560], [720, 650])), [], "framed prose");
  const contents = items.map((item, n) => [`1.${n}`, `${item} ${". ".repeat(30)}`, `${n + 3}`]);
  t.strictSame(await tablesIn(cells(contents, [72, 110, 400])), [], "a list of contents");
});
