import t from "tap";
import { pagesPdf } from "../support/documents.js";
import { left, record, records } from "./accounts.js";
import { body, cells, extractMarkdown, tablesOf } from "./pages.js";

const ends = [250, 350, 450];
const header = ["Place", "Rent", "Arrears", "Deposit"];
const rowsFrom = (first) => [0, 1, 2, 3].map((n) => [`Berth ${first + n}`, `${100 + first + n}`, "20", "900"]);
const start = body(740) + record(header, ends, 200) + records(rowsFrom(1), ends, 186);
const sequel = (first) => records(rowsFrom(first), ends, 720);

/** The first row of each page's first table. */
async function headersOf(contents, options = {}) {
  const { pages } = await extractMarkdown(pagesPdf(...contents.map((content) => ({ content }))), options);
  return pages.map(({ text }) => tablesOf(text)[0][0]);
}
const none = ["", "", "", ""];

t.test("each page of a table has its header, also when it is read alone", async (t) => {
  const pages = [start, ...Array.from({ length: 30 }, (_, n) => sequel(5 + 4 * n))];
  t.strictSame(await headersOf(pages, { maxPages: 31 }), Array(31).fill(header));
  t.strictSame(await headersOf(pages, { pages: [31] }), [header]);
  t.strictSame(await headersOf(pages, { pages: [3, 9] }), [header, header]);
});

t.test("running text does not interrupt it", async (t) => {
  const edges = (n) => left("Harbour Gazette", 72, 760) + left(`Page ${n}`, 280, 40);
  t.strictSame(await headersOf([edges(1) + start, edges(2) + sequel(5)], { pages: [2] }), [header]);
});

t.test("another table does not get it", async (t) => {
  t.strictSame((await headersOf([start + left("That is all.", 72, 120), sequel(5)]))[1], none, "after prose");
  t.strictSame((await headersOf([start, left("Moorings", 72, 745, "F2") + sequel(5)]))[1], none, "under a title");
  t.strictSame((await headersOf([start, records(rowsFrom(5), [160, 200, 560], 720)]))[1], none, "with other columns");
  const own = ["Place", "Dues", "Fines", "Total"];
  t.strictSame((await headersOf([start, record(own, ends, 734) + sequel(5)]))[1], own, "with its own header");
});

t.test("a table of words is continued too, and a header that the page repeats is not doubled", async (t) => {
  const names = ["Ship", "Master", "Port"];
  const ships = [
    ["Gull", "Ames", "Aldham"],
    ["Tern", "Birch", "Brill"],
    ["Skua", "Cole", "Cray"],
  ];
  const xs = [72, 200, 330];
  const first = cells([names, ...ships], xs, 200).join("");
  for (const rows of [ships, [names, ...ships]]) {
    const { pages } = await extractMarkdown(pagesPdf({ content: first }, { content: cells(rows, xs).join("") }));
    t.strictSame(tablesOf(pages[1].text), [[names, ...ships]]);
  }
});
