// Real PDFs, on a host with no fonts, against Poppler, qpdf, Tesseract and PDFium's own rendering.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createEngine } from "pdf-pincer";
import t from "tap";
import { root } from "../../scripts/programs.js";
import { distanceFromPdfium } from "../engine/scan-distance.js";
import { corpusFiles, corpusFolder, sharedOnly } from "./files.js";

const shared = (path) => join(root, "../shared", path);

const engine = await createEngine({ fontDirs: [] });
const everything = { mode: "text", inspect: true, maxPages: 1000, maxTextChars: 1e9 };
const run = (command, ...args) => execFileSync(command, args, { encoding: "utf8", maxBuffer: 2 ** 28, stdio: "pipe" });
const fold = (text) => text.normalize("NFKC").toLowerCase();
// Scripts without spaces have no words that two extractors would agree on, so each of their letters counts as one.
const words = (text) =>
  fold(text).match(
    /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|[[\p{L}\p{N}]--[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]]+/gv,
  ) ?? [];

t.setTimeout(600_000);

const files = [];
for (const { file, password = "", class: kind } of corpusFiles) {
  const path = join(corpusFolder, file);
  files.push({ file, kind, path, password, result: await engine.extract(path, { ...everything, password }) });
}

/** Files that fall short of 99%, each with what Poppler does there. */
const popplerDiffers = {
  "mixed/scan-with-long-court-stamps.pdf": "it interleaves two stamps that overlap",
  "forms/choice-widgets-filled.pdf": "it reads a list's options that were not chosen",
  "text/book-free-culture.pdf": "it reads the printer's slugs and line numbers, which are cropped away",
  "odd/duplicate-glyphs-fr.pdf": "it reads dingbat bullets as letters",
  "text/book-geotopo-de.pdf": "it reads the signs of formulas as letters and digits, such as a prime as 0",
  "scripts/arabic-prose.pdf": "it reverses the letters of each ligature",
  "scripts/persian-tables.pdf": "it reverses the letters of each ligature",
  "scripts/arabic-table.pdf": "it reverses the letters of each ligature",
};

function comparePoppler(t, { file, path, password = "", result }) {
  const theirs = run("pdftotext", "-upw", password, path, "-").split("\f");
  let [found, total] = [0, 0];
  for (const { page, text, needsImage } of result.pages) {
    if (needsImage === "garbled") continue;
    const ours = words(text).join("");
    for (const word of words(theirs[page - 1] ?? "")) {
      total++;
      if (ours.includes(word)) found++;
    }
  }
  if (total > 0) t.ok(found >= total * (file in popplerDiffers ? 0.6 : 0.99), `${file}: ${found} of ${total}`);
}

t.test("at least 99% of the words that pdftotext finds", async (t) => {
  for (const file of files) comparePoppler(t, file);
});

t.test(
  "the same in long documents and filings, of which few pages are garbled",
  { ...sharedOnly, timeout: 600_000 },
  async (t) => {
    for (const folder of ["documents", "filings"]) {
      const pages = [];
      for (const name of readdirSync(shared(`questions/${folder}`)).filter((each) => each.endsWith(".pdf"))) {
        const path = shared(`questions/${folder}/${name}`);
        const result = await engine.extract(path, everything);
        comparePoppler(t, { file: `${folder}/${name}`, path, result });
        pages.push(...result.pages.map(({ needsImage }) => needsImage));
      }
      const garbled = pages.filter((need) => need === "garbled").length;
      t.ok(garbled <= pages.length * 0.03, `${folder}: ${garbled} of ${pages.length} pages are garbled`);
    }
  },
);

t.test("every filled field that qpdf lists", async (t) => {
  // qpdf fails on that file's form.
  for (const { file, path, password, result } of files.filter(({ file }) => !file.includes("wrong-language"))) {
    const { acroform } = JSON.parse(
      run("qpdf", "--json", "--json-key=acroform", "--warning-exit-0", `--password=${password}`, path),
    );
    for (const { fullname, value, fieldtype, pageposfrom1 } of acroform.fields) {
      const values = [value ?? []].flat().filter((each) => /^(u:|\/)\s*\S/.test(each) && each !== "/Off");
      if (fieldtype === "/Sig" || values.length === 0) continue;
      const notes = result.pages[pageposfrom1 - 1].text.split("[Form fields]")[1] ?? "";
      if (values.length > 1) {
        // PDFium gives the labels of a multiple choice, and qpdf the codes behind them.
        const line = notes.split("\r\n").find((each) => each.includes(fullname.split(".").at(-1).replace("[0]", "")));
        t.equal(line?.split(", ").length >= values.length, true, `${file}: ${fullname}`);
      } else {
        t.match(words(notes).join(" "), words(values[0].replace(/^u:/, "")).join(" "), `${file}: ${fullname}`);
      }
    }
  }
});

/** An unknown glyph, or a page of sums, which is no language. */
const unreadable = /[\ufffd\p{Co}]|(∑[^∑]*){8}/u;

t.test("scans and garbled pages are rendered, and pages that are only text are not", sharedOnly, async (t) => {
  for (const { file, kind, result } of files) {
    const wanted = result.pages.filter(({ needsImage }) => needsImage);
    if (kind === "scan" || /scan-with/.test(file)) t.equal(wanted.length, result.pageCount, file);
    else if (/broken-tounicode|wrong-language/.test(file)) t.ok(wanted.length >= result.pageCount * 0.8, file);
    else
      t.same(
        wanted.filter(({ needsImage, text }) => needsImage === "garbled" && !unreadable.test(text)),
        [],
        file,
      );
    if (kind === "tables" || /ocr-(tesseract|paper|chinese)/.test(file)) t.same(wanted, [], file);
  }
});

t.test("the scan path stays close to PDFium's own rendering", async (t) => {
  for (const { file, path, password, result } of files.filter(({ kind }) =>
    ["scan", "mixed", "text", undefined].includes(kind),
  )) {
    const document = await engine.open(path, { password });
    for (const page of document.pages({ to: Math.min(3, result.pageCount) })) {
      const { mean, worst } = distanceFromPdfium(page, { width: 900 });
      t.ok(mean < 1, `${file} page ${page.index}: mean ${mean.toFixed(2)}, worst ${worst}`);
    }
    document.destroy();
  }
});

t.test("small print stays legible in a long scan", sharedOnly, async (t) => {
  const numbers = readFileSync(shared("cases/scan-small-numbers.txt"), "utf8").split(/\s+/).filter(Boolean);
  const { images } = await engine.extract(shared("cases/scan-small-numbers.pdf"), {
    image: { dpi: 150, trimMargins: true },
  });
  const folder = t.testdir();
  writeFileSync(join(folder, "page.png"), images.at(-1).bytes);
  run("convert", join(folder, "page.png"), "-resize", "300%", join(folder, "large.png"));
  const read = run("tesseract", join(folder, "large.png"), "-", "--psm", "6");
  const count = numbers.filter((number) => read.includes(number)).length;
  t.ok(count >= 175, `${count} of ${numbers.length}`);
});

t.test("the cases", sharedOnly, async (t) => {
  const text = async (name) => (await engine.extract(shared(`${name}.pdf`), everything)).text;
  t.match(await text("cases/cjk-not-embedded"), /請求書[\s\S]*发票/);
  t.match(await text("cases/rtl-a"), /^שלום עולם זהו מסמך 2024 לבדיקה\r\n/);
  t.equal(await text("cases/rtl-b"), "שלום עולם זהו מסמך\r\nשלום עולם 2024 לבדיקה");
  t.match(await text("corpus/scripts/hebrew-table"), /^2009 2010 2011 2012 2013 2014\r\n.*\r\n.* 1\.9 5\.8 4\.2/);
  t.ok((await text("corpus/mixed/ocr-chinese-audit")).match(/\p{sc=Han}/gu).length >= 3983);
  t.match(await text("corpus/mixed/ocr-wrong-language-ru"), /\[Form fields\]\r\n.*: \p{sc=Cyrillic}+/u);
  t.notMatch(await text("corpus/mixed/map-inline-images"), /(\p{L})\1(\p{L})\2(\p{L})\3/u);
});
