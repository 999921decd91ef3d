// Real PDFs through both packages. They must agree but for the corrections that docs/migrating.md lists.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import * as clawpdf from "clawpdf";
import * as pincer from "pdf-pincer";
import t from "tap";

import { decodePng, imageDistance, outcome } from "../compat/outcome.js";
import { corpusFiles, corpusFolder } from "./files.js";

// clawpdf cannot see the host's fonts.
const engines = [await pincer.createEngine({ fontDirs: [] }), await clawpdf.createEngine()];
const onBoth = (pair, call) => Promise.all(pair.map((each) => outcome(() => call(each))));

const notes = /(^|\r\n)\[(Form fields|XFA form data|Annotations)\]\r\n.*/s;
const rightToLeft = /[\p{Script=Arabic}\p{Script=Hebrew}]/u;
const cjk = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}]/gu;
const letters = (text) => (text.normalize("NFKD").match(/[\p{L}\p{N}]/gu) ?? []).sort().join("");
const undoubled = (text) => text.replace(/(.)\1+/gu, "$1");
const wordsOf = (text) => undoubled(text).match(/[\p{L}\p{N}]+/gu) ?? [];
const literally = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

function isSubsequence(part, whole) {
  let at = 0;
  return [...part].every((letter) => {
    at = whole.indexOf(letter, at) + 1;
    return at > 0;
  });
}

/** The characters that are neither spacing, nor accents, nor the notation for marks. */
const skeleton = (text) =>
  text
    .replace(/\[redacted\]|~~|[\^_]\(/g, "(")
    .normalize("NFKD")
    .replace(/[\s\p{M}\p{Pd}\u00ad\ufffe−`^~ˆˇˉ()]/gu, "")
    .replaceAll("ı", "i");

/** What is left of `text` when each character of `other` is taken out of it once. */
function without(text, other) {
  const counts = new Map();
  for (const character of other) counts.set(character, (counts.get(character) ?? 0) + 1);
  return [...text]
    .filter((character) => counts.set(character, (counts.get(character) ?? 0) - 1).get(character) < 0)
    .join("");
}

/** Files of which we give fewer characters, and why. Their words are checked against Poppler's. */
const leftOut = {
  "text/book-free-culture.pdf": "cropped text left out",
  "text/irs-1040nr-instructions.pdf": "cropped text left out",
  "odd/duplicate-glyphs-fr.pdf": "cropped text left out",
  "mixed/map-inline-images.pdf": "overprint read once",
};

/** The correction that accounts for our text of a page, or undefined if none does. */
function explain(ours, theirs, file) {
  if (ours === theirs) return "identical";
  const body = ours.replace(notes, "");
  if (body === theirs) return "form values or annotations";
  if (new RegExp(`^${theirs.split("\uFFFE").map(literally).join("(?:- |[-\uFFFD])?")}$`).test(body)) return "U+FFFE";
  if (rightToLeft.test(theirs) && letters(body) === letters(theirs)) return "right-to-left order";
  const restoresCjk = (body.match(cjk)?.length ?? 0) > (theirs.match(cjk)?.length ?? 0);
  if (restoresCjk && isSubsequence(letters(theirs), letters(body))) return "CJK text restored";
  const losesNoWord = wordsOf(theirs).every((word) => undoubled(body).includes(word));
  if (losesNoWord && isSubsequence(body, theirs)) return "overprint read once";
  const [bare, theirBare] = [skeleton(body), skeleton(theirs)];
  if (bare === theirBare) return "spaces, lines, accents or marks";
  const [gained, lost] = [without(bare, theirBare), without(theirBare, bare)];
  if (!gained && !lost) return "order in a line";
  // Each sign that is new stands for one code of theirs at most, and no letter or digit is new.
  const lostSigns = lost.replace(/[\p{Cc}\p{Co}\ufffd]/gu, "");
  const negations = body.normalize("NFD").split("\u0338").length - 1;
  if (/[a-z0-9]/i.test(gained)) return undefined;
  return lostSigns.length <= gained.length + negations ? "glyphs named" : leftOut[file];
}

function compareMetadata(t, [ours, theirs]) {
  const dates = ["creationDate", "modificationDate"].filter((key) => key in theirs);
  for (const key of dates) {
    const minutes = Math.abs(ours[key] - theirs[key]) / 60_000;
    t.ok(Number.isInteger(minutes) && minutes <= 14 * 60, `${key} differs by a time zone at most`, { minutes });
  }
  t.strictSame({ ...ours, ...Object.fromEntries(dates.map((key) => [key, theirs[key]])) }, theirs, "metadata");
}

async function compareImages(t, documents, number, comparePixels) {
  const [ours, theirs] = documents.map((document) => document.page(number));
  const options = { height: 800, forms: true };
  const expected = theirs.render(options);
  for (const image of [ours.render(options), decodePng(await ours.png(options))]) {
    t.strictSame([image.width, image.height], [expected.width, expected.height], `size of page ${number}`);
    const distance = imageDistance(image, expected);
    if (comparePixels) t.ok(distance < 2, `pixels of page ${number}`, { distance });
  }
}

t.setTimeout(600_000);

const tally = {};

async function compareDocuments(t, documents, file) {
  const shapes = (document) => Array.from(document.pages(), ({ width, height, rotation }) => [width, height, rotation]);
  t.strictSame(...(await onBoth(documents, shapes)), "page count, sizes and rotation");
  compareMetadata(
    t,
    documents.map(({ metadata }) => metadata),
  );
  for (let number = 1; number <= Math.min(20, documents[1].pageCount); number++) {
    const verdict = explain(...documents.map((document) => document.page(number).text()), file);
    t.ok(verdict, `text of page ${number}`);
    tally[verdict] = (tally[verdict] ?? 0) + 1;
    // With no CJK font, we draw a box for each restored character, and clawpdf draws nothing.
    if (number <= 2) await compareImages(t, documents, number, verdict !== "CJK text restored");
  }
  const planned = async (document) => {
    const { images } = await document.extract({ mode: "images", pages: [1], image: { dpi: 50 } });
    return images.map(({ width, height }) => [width, height]);
  };
  t.strictSame(...(await onBoth(documents, planned)), "size of an extracted image");
}

for (const { file, password } of corpusFiles) {
  t.test(file, async (t) => {
    const bytes = readFileSync(join(corpusFolder, file));
    const attempts = {
      "no password": [bytes],
      "cut in half": [bytes.subarray(0, bytes.length >> 1), { password }],
      ...(password && { "wrong password": [bytes, { password: "wrong" }] }),
    };
    for (const [label, args] of Object.entries(attempts)) {
      const countPages = async (engine) => {
        using document = await engine.open(...args);
        return document.pageCount;
      };
      const [ours, theirs] = await onBoth(engines, countPages);
      // We recover what is left of many files that clawpdf refuses.
      const isRecovered = label === "cut in half" && theirs.rejected && ours.resolved > 0;
      t.ok(isRecovered || isDeepStrictEqual(ours, theirs), label, { ours, theirs });
    }
    using ours = await engines[0].open(bytes, { password });
    using theirs = await engines[1].open(bytes, { password });
    await compareDocuments(t, [ours, theirs], file);
  });
}

t.test("summary", async (t) => t.ok(tally.identical, `pages by verdict: ${JSON.stringify(tally)}`));
