import t from "tap";
import { fileOf } from "../fidelity/page-of.js";
import { showText } from "../support/pdf-writer.js";
import { centred, left, record, records, right, tablesIn } from "./accounts.js";
import { cells, extractMarkdown, grid, markdownOf, rule, tablesOf } from "./pages.js";

const ends = [380, 450, 520];
const header = ["Item", "2031", "2030", "2029"];
const rows = [
  ["Berth fees", "1,200", "1,150", "990"],
  ["Crane hire", "(31)", "(29)", "(4)"],
  ["Storage", "88", "91", "70"],
];
const top = record(header, ends, 700);

t.test("signs and note marks join their own number", async (t) => {
  const dollars =
    left("Berth fees", 72, 686) +
    rows[0]
      .slice(1)
      .map((value, n) => left("$", ends[n] - 46, 686) + right(value, ends[n], 686))
      .join("");
  const shares = left("Share", 72, 644) + ends.map((end) => right("12", end, 644) + left("%", end + 9, 644)).join("");
  const noted =
    record(["Tolls", "7"], ends, 630) + showText("(1)", 386, 634, 6) + record(["", "", "8", "9"], ends, 630);
  const [table] = await tablesIn(top, dollars, records(rows.slice(1), ends, 672), shares, noted);
  t.strictSame(table.slice(0, 5), [
    header,
    ["Berth fees", "$ 1,200", "$ 1,150", "$ 990"],
    ...rows.slice(1),
    ["Share", "12 %", "12 %", "12 %"],
  ]);
  t.match(table[5].join("|"), /^Tolls\|7 ?(<sup>)?\(1\)(<\/sup>)?\|8\|9$/);
});

t.test("dot leaders are dropped, also where they touch the label", async (t) => {
  for (const leader of [".".repeat(50), ` ${". ".repeat(25)}`]) {
    const led = rows.map(([label, ...values]) => [label + leader, ...values]);
    t.strictSame(await tablesIn(top, records(led, ends, 686)), [[header, ...rows]]);
  }
});

t.test("a wrapped label or a blank row does not end the table", async (t) => {
  const wrapped = [
    ["Fees from ships that lay at the outer quay,"],
    ["net of the rebates that were granted to"],
    ["members", "5", "6", "7"],
  ];
  const later = left("Per ship:", 72, 572) + record(["Mean", "1.5", "1.6", "1.7"], ends, 558);
  t.strictSame(await tablesIn(top, records([...rows, ...wrapped], ends, 686), later), [
    [
      header,
      ...rows,
      [wrapped.map(([label]) => label).join(" "), "5", "6", "7"],
      ["Per ship:", "", "", ""],
      ["Mean", "1.5", "1.6", "1.7"],
    ],
  ]);
});

t.test("one upright rule does not make the other columns one", async (t) => {
  const rules = [712, 696, 682, 668, 652].map((y) => rule(70, y, 525, y)).join("") + rule(320, 712, 320, 652);
  t.strictSame(await tablesIn(top, records(rows, ends, 686), rules), [[header, ...rows]]);
});

t.test("a cell that spans rows is in each of them", async (t) => {
  const boxed = [
    cells(
      [
        ["Input", "State", "Max", "Unit"],
        ["Pin A", "cold"],
        ["Pin A", "hot"],
        ["Pin B", "cold", "3"],
      ],
      [72, 200, 300, 400],
    ),
    left("12", 300, 673) + left("mA", 400, 664),
    grid([68, 196, 296, 396, 480], [713, 695, 641]) + rule(68, 677, 296, 677) + rule(68, 659, 396, 659),
  ];
  t.strictSame((await tablesIn(...boxed))[0].slice(1), [
    ["Pin A", "cold", "12", "mA"],
    ["Pin A", "hot", "12", "mA"],
    ["Pin B", "cold", "3", "mA"],
  ]);

  const trials = [
    ["", "Before", "12", "28"],
    ["", "After", "14", "26"],
  ];
  const groups = [
    record(["Quay", "When", "Ships", "Tons"], ends, 700),
    records(trials, ends, 680),
    left("North", 72, 673),
    records(trials, ends, 646),
    left("South", 72, 639),
    [712, 694, 660, 626].map((y) => rule(70, y, 525, y)),
  ];
  const labels = (await tablesIn(...groups))[0].map((row) => row.slice(0, 2).join(" "));
  t.strictSame(
    labels,
    ["Quay When", "North Before", "North After", "South Before", "South After"],
    "centred between rules",
  );
});

t.test("a value that is merely alone in its column stays in its row", async (t) => {
  const sparse = [
    ["Rope", "", "5", "6"],
    ["Tar", "40", "7", "8"],
    ["Oars", "", "9", "10"],
  ];
  const frame = [712, 696, 652].map((y) => rule(70, y, 525, y));
  t.strictSame(await tablesIn(top, records(sparse, ends, 686), frame), [[header, ...sparse]]);
});

t.test("totals in boxes under a grid keep their labels", async (t) => {
  const totals = [
    ["SUBTOTAL", "$80.00"],
    ["BROUGHT FORWARD", "$300.00"],
    ["TO PAY", "$380.00"],
  ];
  const content = [
    cells(
      [
        ["COUNT", "ITEM", "EACH", "AMOUNT"],
        ["2", "Rope", "40.00", "$80.00"],
      ],
      [72, 150, 390, 450],
    ),
    grid([68, 146, 380, 446, 520], [713, 695, 677]) + grid([446, 520], [677, 657, 637, 617]),
    totals.map(([label, sum], n) => right(label, 440, 662 - 20 * n) + right(sum, 515, 665 - 20 * n)),
  ];
  t.strictSame(
    (await tablesIn(...content))[0].slice(2).map((row) => row.filter(Boolean)),
    totals,
  );
});

t.test("a statement that is drawn column by column, a little unevenly, has whole rows", async (t) => {
  const shops = ["BAIT AND TACKLE", "LANTERN OIL STORE", "THE OLD SAIL LOFT"];
  const lines = Array.from({ length: 12 }, (_, n) => [`${n + 10}/03`, shops[n % 3], "PORT WICK", `${n * 7 + 3}.15`]);
  const content = [72, 200, 340, 480].map((x, column) =>
    lines.map((line, n) => left(line[column], x, 700 - 14 * n + (column === 1 ? (n % 3) * 1.2 : 0))).join(""),
  );
  t.strictSame((await tablesIn(content))[0].slice(-12), lines);
});

t.test("the scales of two charts are no table", async (t) => {
  const ticks = [500, 400, 300, 200, 100, 0].map((tick) => [`${tick}`, `${tick}`]);
  t.strictSame(await tablesIn(cells(ticks, [72, 320])), []);
});

t.test("tags part rows that nothing else does, unless the page disagrees", async (t) => {
  const texts = [
    [["Berth"], ["Use"]],
    [
      ["North quay", "East side"],
      ["Timber", "Grain"],
    ],
    [["South quay"], ["Salt"]],
  ];
  const tagged = (order) => (writer) => {
    const [root, table] = [writer.add(""), writer.add("")];
    const rowRefs = texts.map(() => writer.add(""));
    const cellRefs = texts.flat().map(() => writer.add(""));
    // The page's content and then the page are the next two objects.
    const page = `${Number.parseInt(cellRefs.at(-1), 10) + 2} 0 R`;
    const element = (type, parent, kids) => `<< /Type /StructElem /S /${type} /P ${parent} /Pg ${page} /K [${kids}] >>`;
    for (const [id, cell] of cellRefs.entries()) writer.set(cell, element(id < 2 ? "TH" : "TD", rowRefs[id >> 1], id));
    for (const [n, row] of rowRefs.entries())
      writer.set(row, element("TR", table, cellRefs.slice(2 * n, 2 * n + 2).join(" ")));
    writer.set(table, element("Table", root, order.map((n) => rowRefs[n]).join(" ")));
    writer.set(root, `<< /Type /StructTreeRoot /K [${table}] /ParentTree << /Nums [0 [${cellRefs.join(" ")}]] >> >>`);
    const content = texts.flat().map((lines, id) => {
      const shown = lines.map((line, n) => centred(line, 120 + 150 * (id % 2), [700, 686, 658][id >> 1] - 14 * n));
      return `/TD << /MCID ${id} >> BDC ${shown.join("")} EMC\n`;
    });
    return {
      content: content.join(""),
      entries: "/StructParents 0",
      catalog: `/StructTreeRoot ${root} /MarkInfo << /Marked true >>`,
    };
  };
  const tablesWith = async (order) => tablesOf((await extractMarkdown(fileOf(tagged(order)))).text);
  t.strictSame(await tablesWith([0, 1, 2]), [texts.map((row) => row.map((lines) => lines.join(" ")))]);
  t.strictSame(await tablesWith([2, 1, 0]), []);
});

t.test("a lone asterisk starts a note, and a dash before a number is a minus", async (t) => {
  t.equal(
    await markdownOf(left("- 25.00", 72, 700) + left("* Subject to tide", 72, 660)),
    "\\- 25.00\n\n\\* Subject to tide",
  );
  t.equal(await markdownOf(left("* Rope", 72, 700) + left("* Tar", 72, 686)), "- Rope\n- Tar");
});
