import fc from "fast-check";
import t from "tap";
import { PageRanker } from "../../lib/engine/search/ranking/ranker.js";
import { prose } from "../support/documents.js";

async function rank(question, texts, labels = []) {
  const ranker = new PageRanker(question);
  for (const [index, text] of texts.entries()) await ranker.add({ page: index + 1, label: labels[index], text });
  return ranker.rank();
}

const best = async (question, texts) => (await rank(question, texts)).pages[0].page;
const named = async (...args) =>
  (await rank(...args)).pages.flatMap(({ page, isNamed }) => (isNamed ? page : [])).sort((a, b) => a - b);

/** Twelve pages of the same prose, some with a line more. */
const pagesWith = (extra) => Array.from({ length: 12 }, (_, at) => [...prose(5), extra[at + 1] ?? ""].join("\n"));

t.test("a word is found in its other forms, in any script", async (t) => {
  for (const [question, filler, wanted] of [
    ["When was the adoption of the tariffs?", "The quay is long.", "The council adopted a tariff."],
    ["RESUME of the cafe", "The quay is long.", "A résumé from the café."],
    ["Wann enden die Verträge?", "Der Hafen ist im Winter nicht offen.", "Der Vertrag ist nicht mehr gültig."],
    ["Comment résilier ?", "Le port est fermé en hiver.", "La résiliation se fait par lettre."],
    ["Каков срок договоров?", "Порт не работает зимой.", "Договор действует один год."],
    ["ما هي العقود", "الميناء مغلق في الشتاء", "تنتهي عقود الشحن"],
    ["合同的违约金是多少？", "港口在冬天关闭，船只不能进入。", "如果延迟交货，应支付违约金。"],
    ["請求書の期限はいつですか", "港は冬に閉まります。", "月末までに請求書を送ります。"],
    ["계약의 기간은?", "항구는 겨울에 닫습니다.", "계약은 일 년입니다."],
    ["ค่าปรับเท่าไร", "ท่าเรือปิดในฤดูหนาว", "ผู้ซื้อต้องจ่ายค่าปรับทุกวัน"],
    ["sales in FY2031", "Nothing was sold in 2030.", "All was sold in 2031."],
    ["Who paid 12500?", "One paid 500.", "Another paid 12,500."],
  ]) {
    const { pages, singlesOut } = await rank(question, [filler, filler, wanted, filler]);
    t.same([pages[0].page, singlesOut], [3, true], question);
  }
});

t.test("words together, in a title or in a row of numbers count for more", async (t) => {
  const scattered = "the wool was wet, and nobody kept a register";
  t.equal(
    await best("wool register", pagesWith({ 2: scattered, 9: "the register of wool was wet, and nobody kept it" })),
    9,
  );
  const pages = pagesWith({ 2: "see the wool register" });
  t.equal(await best("wool register", pages.with(8, `Wool Register\n${pages[8]}`)), 9);
  t.equal(await best("How much wool?", pagesWith({ 2: "12 or 14 bales wool", 9: "wool bales 12 14" })), 9);
});

t.test("a caption outranks the sentences that refer to it", async (t) => {
  const pages = pagesWith({ 2: "Figure 3 shows it. See Figure 3 again.", 7: "Fig. 3: Tides", 8: "Fig. 31: Winds" });
  t.equal(await best("What is in Figure 3?", pages), 7);
});

t.test("pages are named as people name them", async (t) => {
  const pages = pagesWith({});
  for (const [question, expected] of [
    ["What is on page 7?", [7]],
    ["PAGES 3–5 and 9", [3, 4, 5, 9]],
    ["slide #2, then p. 11", [2, 11]],
    ["the second page and the last page", [2, 12]],
    ["第4页写了什么", [4]],
    ["page 400", []],
    ["the homepage 3 years on", []],
  ]) {
    t.strictSame(await named(question, pages), expected, question);
  }
  t.strictSame(await named("page 1", pages, ["i", "ii", "1"]), [1, 3], "by label");
  const printed = pages.map((text, at) => `${text}\n${at + 41}`);
  t.strictSame(await named("page 45", printed), [5], "by printed number");
  t.strictSame(await named("page 45", pagesWith({ 5: "Crates 45" })), [], "a number that no page counts on from");
});

t.test("a request with no subject, or one on every page, singles out nothing", async (t) => {
  const pages = pagesWith({ 6: "In summary, this document has 5 main points." });
  for (const question of [
    "Summarize this document.",
    "Give me the main points in 5 bullets",
    "harbour",
    "zebra",
    "?",
  ]) {
    t.equal((await rank(question, pages)).singlesOut, false, question);
  }
  t.equal(await best("summary", pages), 6, "but its words are still found");
});

t.test("the question at the end of a long prompt is read", async (t) => {
  t.equal(await best(`${prose(5000).join(" ")} Where is the lighthouse?`, pagesWith({ 8: "A lighthouse." })), 8);
});

t.test("any question gives every page once, in whatever order they came", async (t) => {
  const text = fc.array(fc.constantFrom(..."wool|The|of|12|page 2|Fig. 1:|請求書|한국|é|\ud800|(|\n|$&|\\".split("|")));
  const joined = text.map((parts) => parts.join(" "));
  const property = fc.asyncProperty(joined, fc.array(joined, { maxLength: 8 }), async (question, texts) => {
    const { pages } = await rank(question, texts);
    const reversed = new PageRanker(question);
    for (let page = texts.length; page > 0; page--) await reversed.add({ page, text: texts[page - 1] });
    const others = (await reversed.rank()).pages;
    return (
      new Set(pages.map(({ page }) => page)).size === texts.length &&
      pages.every(({ page, score }, at) => score >= 0 && score <= 1 && others[at].page === page)
    );
  });
  await t.resolves(fc.assert(property, { seed: 19, numRuns: 300 }));
});

t.test("other work gets turns during one huge page", async (t) => {
  let turns = 0;
  const timer = setInterval(() => turns++, 0);
  t.teardown(() => clearInterval(timer));
  await rank("wool", [Array.from({ length: 200_000 }, (_, at) => at.toString(36)).join(" ")]);
  t.ok(turns > 3);
});
