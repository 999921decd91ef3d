import t from "tap";
import { showText } from "../support/pdf-writer.js";
import { annotations, at, bar, markdownOf, needOf, textOf, typed } from "./sheet.js";

const question = typed("Insured?") + typed("Yes", 23) + typed("No", 33);
const [yes, no] = [at(20), at(30)];
const square = (x) => `${x} 499 10 10 re S\n`;
const tick = (x) => `${x + 2} 504 m ${x + 4.5} 501 l ${x + 9} 508 l S\n`;
const circle = (x, radius) => {
  const [left, right] = [x + 5 - radius, x + 5 + radius];
  return `${left} 504 m ${left} ${504 + 0.55 * radius} ${x + 5 - 0.55 * radius} ${504 + radius} ${x + 5} ${504 + radius} c
    ${x + 5 + 0.55 * radius} ${504 + radius} ${right} ${504 + 0.55 * radius} ${right} 504 c
    ${right} ${504 - 0.55 * radius} ${x + 5 + 0.55 * radius} ${504 - radius} ${x + 5} ${504 - radius} c
    ${x + 5 - 0.55 * radius} ${504 - radius} ${left} ${504 - 0.55 * radius} ${left} 504 c `;
};

t.test("ticked and empty boxes stand before their labels, however they are drawn", async (t) => {
  const sides = (x) => `${x} 499 10 0.6 re f ${x} 508.4 10 0.6 re f ${x} 499 0.6 10 re f ${x + 9.4} 499 0.6 10 re f\n`;
  const ways = {
    tick: square(yes) + square(no) + tick(no),
    cross: `${sides(yes) + sides(no)} ${no} 499 m ${no + 10} 509 l S ${no} 509 m ${no + 10} 499 l S`,
    letter: square(yes) + square(no) + typed("X", 30.3, 501),
    "white on colour": `${square(yes)} 0 0.4 1 rg ${no} 499 10 10 re f 1 G ${tick(no)}`,
    radio: `${circle(yes, 5)} S ${circle(no, 5)} S ${circle(no, 2.5)} f`,
  };
  for (const [name, boxes] of Object.entries(ways)) {
    t.equal(await textOf(question + boxes), "Insured? ☐ Yes ☑ No", name);
    t.equal(await needOf(question + boxes), undefined, name);
  }
  t.match(await markdownOf(question + ways.tick), /☐ Yes\W+☑ No/);
});

t.test("a form's own field ticks the printed box under it", async (t) => {
  const entries = annotations(`/Subtype /Widget /FT /Btn /T (no) /AS /On /Rect [${no} 499 ${no + 10} 509]`);
  t.match(await textOf(() => ({ content: question + square(yes) + square(no), entries })), /^Insured\? ☐ Yes ☑ No\n/);
});

t.test("a box that is filled in is left to the image", async (t) => {
  const content = `${question + square(yes)} ${no} 499 10 10 re f`;
  t.equal(await textOf(content), "Insured? Yes No");
  t.equal(await needOf(content), "marks");
});

t.test("cells, keys and bullets are no check boxes", async (t) => {
  const others = {
    "shaded cell": `0.8 0.9 1 rg ${yes} 499 10 10 re f`,
    "row of cells": square(yes - 20) + square(yes - 10) + square(yes),
    legend: `1 0 0 rg ${yes} 499 10 10 re f 0 0 1 rg ${no} 499 10 10 re f`,
    bullets: `${circle(yes, 3)} S ${circle(no, 3)} S`,
  };
  for (const [name, content] of Object.entries(others))
    t.equal(await textOf(question + content), "Insured? Yes No", name);
});

t.test("a black bar in a gap is a redaction", async (t) => {
  const clause = typed("The Tenant shall") + bar(17, 30, 497, 12) + typed("sell the boat.", 31);
  t.equal(await textOf(clause), "The Tenant shall [redacted] sell the boat.");
  t.match(await markdownOf(clause), /shall \\?\[redacted\\?\] sell/);
  t.equal(
    await textOf(typed("It was") + bar(0, 50, 484, 11) + typed("and so on", 0, 472)),
    "It was\n[redacted]\nand so on",
  );
  t.equal(await needOf(typed("It was") + bar(0, 50, 430, 60) + typed("and so on", 0, 400)), "marks");
});

t.test("a header's band, a chart's bars and a bar over text that is still there are none", async (t) => {
  const chart = [0, 1, 2].map(
    (row) =>
      typed("East", 0, 500 - row * 20) +
      bar(5, 15 + row * 5, 497 - row * 20, 12) +
      typed("41", 16 + row * 5, 500 - row * 20),
  );
  const others = [
    `${bar(0, 10, 497, 12) + bar(10, 30, 497, 12)} 1 g ${typed("Fee", 11)}`,
    chart.join(""),
    typed("The fee is 9,100 a year") + bar(11, 16, 497, 12),
  ];
  for (const content of others) t.notMatch(await textOf(content), "redacted");
});

t.test("values typed over a form stand beside their labels", async (t) => {
  const form = (writer) => {
    const shown = (content) =>
      `/AP << /N ${writer.stream(content, "/Subtype /Form /BBox [0 0 90 14] /Resources << /Font << /H << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >>")} >>`;
    const value = (text, y) =>
      `/Subtype /FreeText /Contents (${text}) /Rect [150 ${y - 1} 240 ${y + 13}] ${shown(`BT /H 10 Tf 2 3 Td (${text}) Tj ET`)}`;
    return {
      content: `${question + square(yes) + square(no) + typed("Surname", 0, 470)} 140 468 m 300 468 l S
        ${typed("Given name ____________________", 0, 450) + typed("Boat name:", 0, 430) + typed("Plain words", 0, 410)}`,
      entries: annotations(
        value("Morgan", 430),
        value("Taylor", 470),
        value("Jordan", 450),
        value("Is this right", 410),
        `/Subtype /Stamp /Name /Stamp /Rect [${yes} 498 ${yes + 13} 511] ${shown("1 6 m 5 2 l 12 12 l S")}`,
      ),
    };
  };
  t.same((await textOf(form)).split("\n"), [
    "Insured? ☑ Yes ☐ No",
    "Surname Taylor",
    "Given name Jordan",
    "Boat name: Morgan",
    "Plain words",
    "[Annotations]",
    "Text box: Is this right",
  ]);
  t.equal(await needOf(form), "marks");
});

t.test("a text box that shows nothing stays a comment", async (t) => {
  const page = (writer) => {
    const white = writer.stream("BT /H 10 Tf 1 g 2 3 Td (Approve this) Tj ET", "/Subtype /Form /BBox [0 0 90 14]");
    const entries = annotations(
      `/Subtype /FreeText /Contents (Approve this) /Rect [150 499 240 513] /AP << /N ${white} >>`,
    );
    return { content: typed("Surname:"), entries };
  };
  t.equal(await textOf(page), "Surname:\n[Annotations]\nText box: Approve this");
});

t.test("values that were made part of the page after it was drawn go to their labels", async (t) => {
  const form = `${typed("Surname:")} 140 498 m 300 498 l S ${typed("Boat ____________________ m", 0, 480) + typed("Sign below", 0, 460)}`;
  const values = showText("Morgan", 110, 482) + showText("Taylor", 145, 501);
  t.equal(await textOf(form + values), "Surname: Taylor\nBoat Morgan m\nSign below");
  const columns = typed("The fees are:") + typed("ten pounds", 0, 486) + typed("Boats are towed", 18);
  t.equal(await textOf(columns), "The fees are:\nten pounds\nBoats are towed");
});
