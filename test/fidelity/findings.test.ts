import { extractPdf } from "pdf-pincer";
import t from "tap";
import { isGarbled } from "../../lib/engine/pages/garbled-text.js";
import { pagesPdf, pdfOf, prose, scanPage, scanRaster, textPage } from "../support/documents.js";
import { showLines, showText } from "../support/pdf-writer.js";
import { mappedPage } from "../support/scripts.js";
import { pageOf } from "./page-of.js";

const body = showLines(prose(6));
const raster = scanRaster(0, 425, 550);
const shifted = (text, by) =>
  text.replace(/[a-z]/g, (letter) => String.fromCharCode(97 + ((letter.charCodeAt(0) - 97 + by) % 26)));
const findings = async (build) => {
  const { page: _page, text: _text, ...rest } = await pageOf(build);
  return rest;
};

t.test("auto renders the picture pages among text pages, and no others", async (t) => {
  const result = await extractPdf(pdfOf(["text", "scan", "text", "blank", "scan"]));
  t.same(
    result.images.map(({ page }) => page),
    [2, 5],
  );
  t.equal(result.pages[3].blank, true);
  const short = { content: showText("Chapter two") };
  t.same((await extractPdf(pagesPdf(textPage(1), short))).images, [], "a short page with nothing drawn");
  t.equal((await extractPdf(pagesPdf(short, short))).images.length, 2, "all pages, when the whole text is short");
});

t.test("a scan under a stamp needs its image, and one with an OCR layer does not", async (t) => {
  t.same(await findings((writer) => scanPage(writer, raster, showLines(prose(3), 40, 40, 7))), { needsImage: "scan" });
  t.same(await findings((writer) => scanPage(writer, raster, showLines(prose(3), 150, 400, 7))), {
    needsImage: "scan",
  });
  t.same(await findings((writer) => scanPage(writer, raster, `3 Tr ${body}`)), {});
});

t.test("a chart is a figure, and a shaded table is not", async (t) => {
  const bars = [80, 200, 40, 160].map((height, index) => `${80 + index * 70} 300 50 ${height} re f\n`).join("");
  t.same(await findings(() => ({ content: body + bars })), { figure: true });
  t.same(await findings(() => ({ content: `${body} 80 300 m 200 450 l 300 350 l 400 500 l S` })), { figure: true });
  const rows = [0, 1, 2, 3, 4].map(
    (row) => `0.9 g 72 ${300 + row * 40} 400 20 re f 0 g ${showText("Salt 12", 80, 306 + row * 40)}`,
  );
  t.same(await findings(() => ({ content: `${body + rows.join("")} 72 300 400 200 re S` })), {});
});

t.test("text that a reader cannot see is marked, and stays in the text", async (t) => {
  const ways = {
    invisible: `q 3 Tr ${showText("invisible", 72, 500)} Q`,
    white: `q 1 g ${showText("white", 72, 500)} Q`,
    outside: showText("outside", 900, 500),
    covered: `${showText("covered", 72, 500)} 60 490 100 30 re f`,
    black: `60 490 100 30 re f ${showText("black", 72, 500)}`,
    minute: showText("minute", 72, 500, 0.4),
    clipped: `q 0 0 10 10 re W n ${showText("clipped", 72, 500)} Q`,
  };
  for (const [word, content] of Object.entries(ways)) {
    const { text, hidden } = await pageOf(() => ({ content: body + content }));
    t.same(
      hidden?.map((range) => text.slice(...range)),
      [word],
    );
  }
  const onBlack = `60 490 100 30 re f 1 g ${showText("banner", 72, 500)}`;
  const onThickLine = `30 w 60 505 m 200 505 l S 1 g ${showText("banner", 72, 500)}`;
  for (const content of [onBlack, onThickLine])
    t.equal((await pageOf(() => ({ content: body + content }))).hidden, undefined);
});

t.test("so is text in a layer that is off", async (t) => {
  const layered = (state) => (writer) => {
    const layer = writer.add("<< /Type /OCG /Name (Draft) >>");
    return {
      content: `${body} /OC /Layer BDC ${showText("layered", 72, 500)} EMC`,
      resources: `/Properties << /Layer ${layer} >>`,
      catalog: `/OCProperties << /OCGs [${layer}] /D << /${state} [${layer}] >> >>`,
    };
  };
  t.equal((await pageOf(layered("OFF"))).hidden?.length, 1);
  t.equal((await pageOf(layered("ON"))).hidden, undefined);
});

t.test("garbled pages are rendered", async (t) => {
  const controls = prose(4).map((line) =>
    line.slice(0, 70).replace(/[a-z]/g, (letter) => String.fromCharCode(14 + (letter.charCodeAt(0) % 17))),
  );
  t.same(await findings((writer) => mappedPage(writer, controls)), { needsImage: "garbled" });
  t.same(await findings(() => ({ content: showLines(prose(6).map((line) => shifted(line, 3))) })), {
    needsImage: "garbled",
  });
  for (let by = 1; by < 26; by++) t.ok(isGarbled(shifted(prose(8).join(" "), by)), `shifted by ${by}`);
});

t.test("ordinary text of any kind is not garbled", async (t) => {
  const samples = [
    "Urząd portowy liczy każdą skrzynię, gdy opuszcza statek, i zapisuje wynik w księdze. Zboże przybywa jesienią, a drewno wiosną. ",
    "Přístavní úřad počítá každou bednu, když opouští loď, a zapisuje součet do knihy. Obilí přichází na podzim a dřevo na jaře. ",
    "A kikötői hivatal minden ládát megszámol, amikor az elhagyja a hajót, és az összeget beírja a főkönyvbe. A gabona ősszel érkezik. ",
    "Văn phòng cảng đếm từng thùng hàng khi nó rời khỏi tàu và ghi tổng số vào sổ cái. Ngũ cốc đến vào mùa thu, gỗ đến vào mùa xuân. ",
    "Mae swyddfa'r harbwr yn cyfrif pob blwch wrth iddo adael y llong ac yn ysgrifennu'r cyfanswm mewn llyfr. Daw grawn yn yr hydref. ",
    "Liman idaresi gemiden inen her sandığı sayar ve toplamı deftere yazar. Tahıl sonbaharda, kereste ise ilkbaharda gelir. ",
    "Das Hafenamt zählt jede Kiste, sobald sie das Schiff verlässt, und schreibt die Summe in ein Buch. Streitfälle schlichtet der Vogt. ",
    "Портовая контора считает каждый ящик и записывает итог в книгу. ",
    "港の事務所は船から降ろされる箱を数え、帳簿に記入する。",
    "2021 1,204.50 (33.10) 17% 0x3fa2 -0.75 ",
    "for (const crate of ship.getCargo()) { if (!crate.isEmpty()) { ledger[crate.id] = weighCrate(crate); } }\n",
    "THE WARDEN SHALL NOT BE LIABLE FOR ANY LOSS OF CARGO, WHETHER BY FIRE, FLOOD OR THEFT. ",
    "Contents . . . . . . . . . . . . . . . . 12 Name ____________________ ",
  ];
  for (const sample of samples) t.notOk(isGarbled(sample.repeat(12)), sample.slice(0, 24));
});
