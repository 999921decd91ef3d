import { extractPdf } from "pdf-pincer";
import t from "tap";
import { showText } from "../support/pdf-writer.js";
import { annotations, at, bar, markdownOf, needOf, sheet, textOf, typed } from "./sheet.js";

const strike = (from, to) => bar(from, to, 502.5, 0.6);

t.test("struck words are marked, and parted from the live ones", async (t) => {
  const redline = `${showText("within 3045 days", 72, 500, 10)} 100.3 502.5 11.1 0.6 re f 111.4 498.4 11.1 0.6 re f`;
  t.equal(await textOf(redline), "within ~~30~~ 45 days");
  t.match(await markdownOf(redline), "within ~~30~~ <ins>45</ins> days");
  t.equal(await textOf(`${typed("is not liable")} ${at(3)} 503 m ${at(6)} 503 l S`), "is ~~not~~ liable");
  t.equal(await textOf(typed("4.3 Ends at will.") + strike(0, 17)), "~~4.3 Ends at will.~~");
  t.equal(await needOf(redline), undefined);
});

t.test("an annotation strikes out the word that it is on", async (t) => {
  const quad = `${at(4)} 509 ${at(7)} 509 ${at(4)} 497 ${at(7)} 497`;
  const page = (flags) => () => ({
    content: typed("may not fish, may not swim"),
    entries: annotations(`/Subtype /StrikeOut /F ${flags} /Rect [${at(4)} 497 ${at(7)} 509] /QuadPoints [${quad}]`),
  });
  t.match(await textOf(page(4)), /^may ~~not~~ fish, may not swim\n/);
  t.notMatch(await textOf(page(2)), "~~");
});

t.test("other lines are no strikes", async (t) => {
  const words = typed("Net result");
  const lines = {
    underline: words + bar(0, 10, 498.4, 0.6),
    gridline: bar(-5, 70, 502.5, 0.6) + words,
    "strip of a shade": `0.9 g ${strike(0, 10)} 0 g ${words}`,
    "painted over": `${strike(0, 10)} 1 g ${bar(-1, 11, 496, 14)} 0 g ${words}`,
    "clipped away": `${words} q 0 0 9 9 re W n ${strike(0, 10)} Q`,
    "thick background": `q 0 0.8 1 RG 12 w ${at(0)} 503 m ${at(10)} 503 l S Q ${words}`,
  };
  for (const [name, content] of Object.entries(lines)) t.equal(await textOf(content), "Net result", name);
});

t.test("a line over a whole row needs the page's image", async (t) => {
  t.equal(await needOf(typed("Berth") + typed("410", 60) + strike(-2, 70)), "marks");
});

t.test("a drawn minus is written, and an axis's tick is not", async (t) => {
  const amount = typed("Net result") + typed("73.25", 30);
  const dash = `${at(29)} 503 5 0.9 re f\n`;
  t.equal(await textOf(amount + dash), "Net result -73.25");
  t.equal(await textOf(`${amount + dash} ${at(29)} 400 m ${at(29)} 560 l S`), "Net result 73.25");
  t.equal(await textOf(`${amount} 1 0 0 rg ${dash}`), "Net result 73.25");
});

t.test("bold, italic and underlined words are spans", async (t) => {
  const words = [
    ["Pay", 72, "F1"],
    ["now", 94, "F2"],
    ["or", 120, "F1"],
    ["never", 134, "F3"],
    ["again", 166, "F1"],
  ];
  const content = `${words.map(([text, x, font]) => showText(text, x, 500, 11, font)).join("")} 166 498 27 0.6 re f`;
  t.equal(await markdownOf(content), "Pay **now** or *never* again");
  const { blocks } = (await extractPdf(sheet(content), { mode: "text", blocks: true })).pages[0];
  t.same(
    blocks.at(-1).spans.filter((span) => span.underlined),
    [{ text: "again", underlined: true }],
  );
});
