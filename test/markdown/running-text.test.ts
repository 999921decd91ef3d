import { createEngine } from "pdf-pincer";
import t from "tap";
import { pagesPdf } from "../support/documents.js";
import { showText } from "../support/pdf-writer.js";
import { body, extractMarkdown, markdownOf } from "./pages.js";

const pagesWith = (count, edge) => Array.from({ length: count }, (_, n) => edge(n + 1) + body(650, n));
const count = (text, pattern) => text.match(pattern)?.length ?? 0;

t.test("headers and footers are kept once, across the batches of a stream", async (t) => {
  const edges = (n) => showText("Harbour Gazette", 72, 760, 9) + showText(`Page ${n} of 60`, 280, 40, 9);
  const engine = await createEngine();
  t.teardown(() => engine.destroy());
  const pdf = pagesPdf(...pagesWith(60, edges).map((content) => ({ content })));
  const texts = [];
  for await (const { text } of engine.stream(pdf, { mode: "text", format: "markdown" })) texts.push(text);
  t.equal(texts.length, 60);
  t.match(texts[0], /^Harbour Gazette\n.*\nPage 1 of 60$/s);
  t.notMatch(texts.slice(1).join(), /Gazette|Page/);
});

t.test("what differs from page to page stays", async (t) => {
  const edges = {
    "a serial number": (n) => showText(`Invoice ${1000 + n}`, 72, 760, 9),
    "a code": (n) => showText(`Invoice A-00${n}`, 72, 760, 9),
    "a numbered heading": (n) => showText(`Invoice ${n}`, 72, 750, 12, "F2"),
    "an amount": (n) => showText(`Invoice total ${n}.50`, 72, 40, 9),
    "a slide's title": () => showText("Invoice", 72, 750, 24),
    "a line of the body": () => showText("Invoice", 72, 500),
    "a line that moves": (n) => showText("Invoice", 72, 20 + 25 * n),
  };
  for (const [name, edge] of Object.entries(edges))
    t.equal(count(await markdownOf(...pagesWith(4, edge)), /Invoice/g), 4, name);
});

t.test("a hidden header does not stand in for a visible one", async (t) => {
  const edge = (n) => `q ${n === 1 ? 3 : 0} Tr ${showText("Harbour Gazette", 72, 760, 9)} Q `;
  const pdf = pagesPdf(...pagesWith(3, edge).map((content) => ({ content })));
  t.equal(count((await extractMarkdown(pdf, { inspect: true })).text, /Gazette/g), 2);
});

t.test("a page is never left empty", async (t) => {
  t.equal(count(await markdownOf(...Array(3).fill(showText("Left blank", 72, 760))), /Left blank/g), 3);
});

t.test("a place that holds other text on other pages holds content", async (t) => {
  const accounts = (n) => showText(`Account: ${["Ada Gull", "Ada Gull", "Bo Tern", "Ada Gull"][n - 1]}`, 72, 760, 9);
  t.equal(count(await markdownOf(...pagesWith(4, accounts)), /^Account: /gm), 4);
  const facing = (n) => (n % 2 ? showText("Harbour Gazette", 450, 760, 9) : showText("Spring Issue", 72, 760, 9));
  t.equal(count(await markdownOf(...pagesWith(6, facing)), /Gazette|Issue/g), 2, "but facing pages have two places");
});

t.test("an amount stays, even if every page has the same", async (t) => {
  t.equal(count(await markdownOf(...pagesWith(3, () => showText("Total due 120.00", 72, 40, 9))), /120\.00/g), 3);
});
