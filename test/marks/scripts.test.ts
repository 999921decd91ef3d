import t from "tap";
import { markdownOf, textOf, typed } from "./sheet.js";

const raised = (text, column, y = 500) => typed(text, column, y + 4, 7);
const lowered = (text, column) => typed(text, column, 498, 7);

t.test("raised and lowered text keeps its place and its meaning", async (t) => {
  t.equal(await textOf(typed("holds 10") + raised("6", 8) + typed("litres", 9.7)), "holds 10⁶ litres");
  t.equal(await textOf(typed("4 x 10") + raised("-3", 6) + typed(".", 7.4)), "4 x 10⁻³.");
  t.equal(await textOf(typed("H") + lowered("2", 1) + typed("O", 1.7)), "H₂O");
  t.equal(await textOf(raised("1", 0) + typed("Before returns", 1.3)), "¹ Before returns");
  t.equal(await textOf("BT /F1 10 Tf 72 500 Td (fee 48) Tj 4 Ts (2) Tj 0 Ts ( net) Tj ET"), "fee 48² net");
  const fraction = typed("a 1") + raised("1", 3) + typed("/", 3.7) + lowered("2", 4.7) + typed("inch", 6.4);
  t.equal(await textOf(fraction), "a 1¹/₂ inch");
});

t.test("a mark that is drawn after the rest goes where it stands", async (t) => {
  const content = typed("Sales were $4.2") + typed("million", 17) + typed("Next line", 0, 480) + raised("1", 15);
  t.equal(await textOf(content), "Sales were $4.2¹ million\nNext line");
});

t.test("so it does in a table, in Markdown, and on a page that is turned", async (t) => {
  const rows = [
    ["Part", "Price"],
    ["Coil", "12"],
    ["Cap", "48"],
  ];
  const cells = rows.flatMap((row, index) =>
    row.map(
      (text, column) =>
        `${typed(text, column * 20, 500 - index * 20)} ${68 + column * 120} ${494 - index * 20} 120 20 re S\n`,
    ),
  );
  t.match(await markdownOf(cells.join("") + raised("2", 22, 460)), "| Cap | 48<sup>2</sup> |");
  const lines = [0, 1, 2, 3, 4, 5].map((row) => typed("and so on ".repeat(7), 0, 400 - row * 14)).join("");
  t.match(await textOf(`q 0 1 -1 0 600 0 cm ${typed("holds 10") + raised("6", 8) + lines} Q`), "holds 10⁶");
});

t.test("what is raised by nature, or only set in other type, is left", async (t) => {
  t.equal(await textOf(typed("the 21") + raised("st", 6) + typed("day", 8.4)), "the 21st day");
  t.equal(await textOf(typed("S") + typed("MALL", 1, 500, 7)), "SMALL");
  t.notMatch(await textOf(typed("T", 0, 486, 30) + typed("he tide came in at noon", 3)), /[ʰᵉ^]/);
  t.notMatch(await textOf(typed("Total") + raised("12", 20)), /[¹²]/);
});
