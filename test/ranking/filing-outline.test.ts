import t from "tap";
import { pagesPdf, prose } from "../support/documents.js";
import { showLines, showText } from "../support/pdf-writer.js";
import { open } from "./fixtures.js";

const section = (title, y, font = "F2") => showText(title, 72, y, 11, font) + showLines(prose(4, y), 72, y - 28);
const table = ["Fees", "Rents", "Fines", "Wages", "Repairs", "Tar", "Rope", "Surplus"]
  .flatMap((label, row) =>
    [label, `${row + 1}10`, `${row + 1}45`].map((cell, at) => showText(cell, 72 + at * 190, 640 - row * 14)),
  )
  .join("");
const statementTitle = ["Harbour Company", "Statement of Income", "Years ended December 31"];

t.test("numbered items and the title over a page's table are headings", async (t) => {
  const document = await open(
    t,
    pagesPdf(
      {
        content: section("Item 1. Business.", 680) + section("Our Quays", 540) + section("Item 1A. Risk Factors.", 400),
      },
      { content: section("ITEM 2 - Properties", 680, "F1") + section("Item 9 of the ledger is missing.", 540, "F1") },
      { content: statementTitle.map((text, at) => showText(text, 72, 700 - at * 13, 11, "F2")).join("") + table },
    ),
  );
  t.strictSame(
    (await document.outline()).map(({ level, title }) => `${level} ${title}`),
    [
      "1 Item 1. Business.",
      "2 Our Quays",
      "1 Item 1A. Risk Factors.",
      "1 ITEM 2 - Properties",
      `1 ${statementTitle.join(" ")}`,
    ],
  );
  t.strictSame(await document.outline({ bookmarksOnly: true }), []);
});
