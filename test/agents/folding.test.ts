import fc from "fast-check";
import t from "tap";
import { finishNow } from "../../lib/engine/runtime/pace.js";
import { Phrase } from "../../lib/engine/search/phrase.js";

const findIn = (phrase, text) => finishNow(phrase.findIn(text, [{ start: 0, end: text.length }]));
const found = (query, text) => findIn(new Phrase(query), text).map(([start, end]) => text.slice(start, end));
const holds = (t, ...property) => t.doesNotThrow(() => fc.assert(fc.property(...property), { seed: 9, numRuns: 1000 }));

t.test("the ways to write a phrase find each other", async (t) => {
  for (const [plain, written] of [
    ["resume", "RÉSUMÉ"],
    ["creme", "cre\u0300me"],
    ["schrodinger", "Schr¨odinger"],
    ["office", "oﬃce"],
    ["strasse", "Straße"],
    ["strasse", "STRAẞE"],
    ["oeuvre", "Œuvre"],
    ["lodz", "Łódź"],
    ["istanbul", "İstanbul"],
    ["οδοσ", "Οδός"],
    ["abc 12", "ＡＢＣ\u3000１２"],
    ["max x", "𝐦𝐚𝐱 x"],
    ["don't", "don’t"],
    ["two words", "two \r\n words"],
    ["two words", "two\u00a0wo\u200brds"],
    ["international", "inter-\r\nnational"],
    ["international", "inter\u00ad\r\nnational"],
    ["2019-2020", "2019–\r\n2020"],
    ["請求書", "請求\r\n書"],
    ["ガス", "ｶﾞｽ"],
    ["대한민국", "대한\r\n민국"],
    ["שלום", "שָׁלוֹם"],
    ["كتاب", "کِتـاب"],
    ["لا", "ﻻ"],
  ]) {
    t.strictSame(found(plain, `(${written})`), [written], written);
    t.strictSame(found(written, `(${plain})`), [plain], plain);
  }
});

t.test("different words stay different", async (t) => {
  for (const [query, text] of [
    ["island", "this land"],
    ["12", "1-2"],
    ["anti-", "antique"],
    ["-v", "have"],
    ["a.c", "abc"],
    ["하", "한"],
    ["か", "が"],
    ["कल", "कुल"],
  ]) {
    t.strictSame(found(query, text), [], query);
  }
});

t.test("matches agree with a plain scan", async (t) => {
  const letters = (maxLength) => fc.string({ unit: fc.constantFrom("a", "b"), minLength: 1, maxLength, size: "max" });
  holds(t, letters(6), letters(60), (query, text) => {
    const expected = Array.from(text.matchAll(new RegExp(query, "g")), ({ index }) => [index, index + query.length]);
    return JSON.stringify(findIn(new Phrase(query), text)) === JSON.stringify(expected);
  });
});

const characters = fc.array(fc.constantFrom(..."aBéİ1ßς- \n\u00ad\u200b\u0301ﬁ.請한が–𝐦😀ﷺ"));

t.test("any stretch of a text is found in it", async (t) => {
  holds(t, characters, characters, characters, (...parts) => {
    const phrase = new Phrase(parts[1].join(""));
    return phrase.isEmpty || findIn(phrase, parts.flat().join("")).length > 0;
  });
});

t.test("case and Unicode form change nothing", async (t) => {
  holds(t, characters, fc.constantFrom("NFC", "NFD", "NFKC"), (parts, form) => {
    const text = parts.join("");
    const phrase = new Phrase(text.normalize(form).toUpperCase());
    return phrase.isEmpty || findIn(phrase, text).length > 0;
  });
});

t.test("a query that nearly matches everywhere is no slower than another", async (t) => {
  // A method that starts over at each place would need 10^11 steps, and the test would time out.
  const run = "a".repeat(100_000);
  t.strictSame(found(`${run}b${run}`, run.repeat(20)), []);
});
