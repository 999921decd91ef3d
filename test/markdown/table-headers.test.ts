import t from "tap";
import { pagesPdf, prose } from "../support/documents.js";
import { showLines, showText } from "../support/pdf-writer.js";
import { centred, left, record, records, right, tablesIn } from "./accounts.js";
import { body, extractMarkdown, markdownOf, rule, tablesOf } from "./pages.js";

const ends = [300, 370, 440, 510];
const rows = [
  ["Berth fees", "1,200", "1,150", "2,400", "2,310"],
  ["Crane hire", "310", "295", "640", "575"],
  ["Storage", "88", "91", "170", "185"],
];
const years = record(["", "2031", "2030", "2031", "2030"], ends, 686);
const stacked = ["", "Quarter / 2031", "Quarter / 2030", "Half / 2031", "Half / 2030"];

t.test("a heading covers the columns that it stands over", async (t) => {
  const centredOver = centred("Quarter", 322, 700) + centred("Half", 462, 700);
  t.strictSame(await tablesIn(centredOver, years, records(rows, ends, 670)), [[stacked, ...rows]], "centred");
  const underlined =
    left("Quarter", 250, 700) + left("Half", 390, 700) + rule(245, 696, 372, 696) + rule(385, 696, 512, 696);
  t.strictSame(await tablesIn(underlined, years, records(rows, ends, 670)), [[stacked, ...rows]], "underlined");
  const wrapped =
    centred("Quarter ended June", 322, 712) +
    centred("30", 322, 700) +
    centred("Half ended June", 462, 712) +
    centred("30", 462, 700);
  const [[header]] = await tablesIn(wrapped, years, records(rows, ends, 670));
  t.strictSame(header.slice(2, 4), ["Quarter ended June 30 / 2030", "Half ended June 30 / 2031"], "wrapped");
});

t.test("blocks have the exact spans, and a box for every cell", async (t) => {
  const content =
    centred("Quarter", 322, 700) +
    centred("Half", 462, 700) +
    left("Source", 72, 686) +
    years +
    records(rows.with(1, ["Crane hire", "", "295", "640", "575"]), ends, 670);
  const { pages } = await extractMarkdown(pagesPdf({ content }), { blocks: true });
  const [top, second, , sparse] = pages[0].blocks[0].rows;
  const shape = ({ text, rowSpan, colSpan, header }) => [text, rowSpan, colSpan, header];
  t.strictSame(top.map(shape), [
    ["Source", 2, 1, true],
    ["Quarter", 1, 2, true],
    ["Half", 1, 2, true],
  ]);
  t.equal(second.length, 4);
  const { x, y, width, height } = sparse[1].box;
  t.ok(sparse[1].text === "" && x < 290 && x + width > 300 && y < 792 - 660 && y + height > 792 - 656, "an empty cell");
});

t.test("tall headings that are drawn cell by cell stay with the table", async (t) => {
  const headings = [
    "Gross fees|charged at|the quay",
    "Fees that|were paid|in advance",
    "Sums owed|by other|harbours",
    "Net fees|after the|rebates",
  ];
  const content = headings.map((heading, column) =>
    heading.split("|").map((line, n) => right(line, ends[column], 712 - 12 * n)),
  );
  const [[header, first]] = await tablesIn(content.flat(), left("Income:", 72, 672), records(rows, ends, 658));
  t.strictSame(header, ["", ...headings.map((heading) => heading.replaceAll("|", " "))]);
  t.equal(first[0], "Income:");
});

t.test("numbers may head columns", async (t) => {
  const depths = ["Depth", "5", "10", "20", "50"];
  const frame = [712, 695, 646].map((y) => rule(70, y, 512, y));
  t.strictSame(await tablesIn(record(depths, ends, 700), records(rows, ends, 680), frame), [[depths, ...rows]]);
});

t.test("a row of data is never the header", async (t) => {
  t.strictSame(await tablesIn(records(rows, ends, 680)), [[["", "", "", "", ""], ...rows]]);
});

t.test("a new header starts a new table", async (t) => {
  const earlier = record(["", "2029", "2028", "2029", "2028"], ends, 596);
  const text = await markdownOf(
    years + records(rows, ends, 670) + left("Before the flood:", 72, 616) + earlier + records(rows, ends, 580),
  );
  t.strictSame(
    tablesOf(text).map(([header, ...rest]) => [header[1], rest]),
    [
      ["2031", rows],
      ["2029", rows],
    ],
  );
  t.match(text, /^Before the flood:$/m);
});

t.test("prose and a title above a table are not its header", async (t) => {
  const column = (x, seed) =>
    showLines(
      prose(6, seed).map((line) => line.split(" ").slice(0, 7).join(" ")),
      x,
      780,
      9,
    );
  const title = showText("Fees by source", 72, 690, 14, "F2");
  const table = record(["Source", "Spring", "Summer", "Autumn", "Winter"], ends, 668) + records(rows, ends, 650);
  const text = await markdownOf(
    column(72, 0) + column(330, 1) + title + table + [680, 663, 616].map((y) => rule(70, y, 512, y)).join(""),
  );
  t.match(text, /# Fees by source\n\n\| Source \| Spring \| Summer \| Autumn \| Winter \|\n/);
  t.strictSame(await tablesIn(body(760), years, records(rows, ends, 670)), [
    [["", "2031", "2030", "2031", "2030"], ...rows],
  ]);
});
