import { constants, deflateSync } from "node:zlib";
import fc from "fast-check";
import { extractPdf, openPdf } from "pdf-pincer";
import t from "tap";
import {
  behindJunk,
  cutAt,
  edit,
  packedAndCut,
  withCrLf,
  withoutHeader,
  withRuinedStream,
  withUpdate,
} from "../support/damage.js";
import { lockedPdf, mark, pagesPdf, prose, textPage, textPdf } from "../support/documents.js";
import { type PageSpec, PdfWriter, showLines, showText } from "../support/pdf-writer.js";
import { collect } from "./engines.js";

const whole = textPdf(2);
const { text: wholeText } = await extractPdf(whole);
const locked = lockedPdf("secret");
const read = (pdf, options = {}) => extractPdf(pdf, { mode: "text", password: "secret", ...options });

/** A file whose second page is the one that `make` describes. */
function withSecondPage(make: (writer: PdfWriter) => PageSpec, options = {}) {
  const writer = new PdfWriter();
  writer.page(textPage(1));
  writer.page(make(writer));
  return writer.finish(options);
}
const storedAs = (data, filter = "/FlateDecode") =>
  withSecondPage((writer) => ({ entries: `/Contents ${writer.rawStream(data, filter && `/Filter ${filter}`)}` }));

t.test("a file that lost only its wrapping is read whole, with a notice", async (t) => {
  const cases = {
    "cut in its trailer": [cutAt(whole, "/Root", 3), /cut short/],
    "cut in its table": [cutAt(whole, "\nxref", 30), /cut short/],
    "cut in its end marker": [cutAt(whole, "%%EOF", 3), /cut short/],
    "cut in its catalog": [cutAt(whole, "/Catalog"), /cut short/],
    "packed, and cut in its table": [packedAndCut(whole), /cut short/],
    "with no header": [withoutHeader(whole), /repaired/],
    "sent in text mode": [withCrLf(whole), /repaired/],
    "behind junk": [behindJunk(whole), /repaired/],
    "behind junk, and cut": [behindJunk(cutAt(whole, "trailer"), 1e5), /cut short/],
    "with a wrong offset": [edit(whole, (text) => text.replace(/startxref\n\d+/, "startxref\n77")), /repaired/],
    "with a wrong root": [edit(whole, (text) => text.replace("/Root", "/Rxxt")), /repaired/],
  };
  for (const [name, [pdf, notice]] of Object.entries(cases)) {
    const { text, notices } = await read(pdf);
    t.equal(text, wholeText, name);
    t.match(notices, [notice], name);
  }
});

t.test("each kind of call is told", async (t) => {
  using document = await openPdf(cutAt(whole, "trailer"));
  const expected = { notices: [/cut short/] };
  t.match({ notices: document.notices }, expected);
  t.match(await document.search("MARK"), expected);
  t.match(await collect(document.stream()), [expected, { notices: undefined }]);
  t.match(await document.extract({ mode: "images" }), { ...expected, images: { length: 2 } });
});

t.test("a cut anywhere in an update is told, though the older revision is whole", async (t) => {
  const updated = withUpdate(whole, 2, "<< /Type /Font /Subtype /Type1 /BaseFont /Times-Roman >>");
  t.equal((await read(updated)).notices, undefined);
  const untold = [];
  for (let end = whole.length + 1; end < updated.length - 1; end++) {
    const { notices } = await read(updated.subarray(0, end));
    if (!/cut short|repaired/.test(`${notices}`)) untold.push(end);
  }
  t.strictSame(untold, []);
});

t.test("a page whose content cannot be decoded is an error, and never blank", async (t) => {
  const passwords = { user: "secret" };
  const cases = {
    overwritten: withRuinedStream(whole, 1),
    "overwritten in a locked file": withRuinedStream(
      withSecondPage(() => textPage(2), { passwords }),
      1,
    ),
    "with an unknown filter": storedAs(deflateSync(showText("lost")), "/FlateDecXde"),
    "with its filter lost": storedAs(deflateSync(showText("lost")), ""),
    "with bad ASCII85": storedAs(Buffer.from("\xff\xfe"), "[/ASCII85Decode /FlateDecode]"),
    missing: withSecondPage(() => ({ entries: "/Contents 99 0 R" })),
    "whose one image is missing": withSecondPage(() => ({
      content: "/Scan Do",
      resources: "/XObject << /Scan 99 0 R >>",
    })),
  };
  for (const [name, pdf] of Object.entries(cases)) {
    for (const mode of ["text", "auto", "images"]) {
      const { omitted, notices } = await read(pdf, { mode });
      t.strictSame(omitted, [{ pages: "2", reason: "page_error" }], `${name}, in ${mode} mode`);
      t.match(notices.at(-1), /page 2.*content is missing or damaged/);
    }
  }
});

t.test("a page that is decoded in part keeps that part, and says so", async (t) => {
  const lines = showLines(Array.from({ length: 50 }, (_, line) => `Line ${line} owes ${(line * 7919) % 1000}`));
  const direct = withSecondPage(() => ({ content: lines }));
  const result = await read(withRuinedStream(direct, 1, 0.7));
  t.match(result.pages, [{ damaged: undefined }, { damaged: true, text: /Line 0 owes 0.*\[Damaged\]/s }]);
  t.match(result.notices, [/damaged on page 2/]);

  const writer = new PdfWriter();
  const form = writer.stream(lines, "/Subtype /Form /BBox [0 0 612 792]");
  const page = { content: `${showText("Head", 72, 760)}/Form Do`, resources: `/XObject << /Form ${form} >>` };
  for (const spec of [page, textPage(2), page]) writer.page(spec);
  const { notices } = await read(withRuinedStream(writer.finish(), 0, 0.7));
  t.match(notices, [/damaged on pages 1,3/], "each page that shares a damaged form");
});

t.test("so does a page whose font is damaged, though no offset has moved", async (t) => {
  const withFont = withSecondPage((writer) => {
    const descriptor = writer.add(`<< /FontName /Own /FontFile2 ${writer.stream(prose(5).join(), "/Length1 439")} >>`);
    const font = writer.add(`<< /Type /Font /Subtype /TrueType /BaseFont /Own /FontDescriptor ${descriptor} >>`);
    writer.rawStream(Buffer.alloc(2000, " "));
    return { content: showText("Owed: 40", 72, 720, 11, "Own"), fonts: `/Own ${font}` };
  });
  t.equal((await read(withFont, { mode: "auto" })).notices, undefined);
  const zeroed = edit(withFont, (text) => text.replace(/\d+ 0 obj\n.*TrueType.*/, (font) => "\0".repeat(font.length)));
  for (const pdf of [withRuinedStream(withFont, 1, 0.1, 0), zeroed])
    t.match((await read(pdf)).notices, [/damaged on page 2/]);
});

t.test("a healthy file has no notice, however odd", async (t) => {
  const content = showText(mark(2));
  const cases = {
    "a little junk before it": behindJunk(whole, 500),
    "padding and junk after it": edit(whole, (text) => `${text}\0\0\0\r\n0\r\n<html></html>`),
    "a stream that is flushed and not finished": storedAs(
      deflateSync(content, { finishFlush: constants.Z_SYNC_FLUSH }),
    ),
    "a stream without its checksum": storedAs(deflateSync(content).subarray(0, -4)),
    "an empty stream": storedAs(Buffer.alloc(0)),
    "a blank page": pagesPdf(textPage(1), { content: "q 0 0 9 9 re W n Q BT () Tj ET" }),
    "a page with no content": edit(pagesPdf({}), (text) => text.replace("/Contents", "/Xontents")),
    "a blank page in a locked file": withSecondPage(() => ({}), { passwords: { user: "secret" } }),
  };
  for (const [name, pdf] of Object.entries(cases)) {
    const { notices, omitted } = await read(pdf, { mode: "auto" });
    t.strictSame({ notices, omitted }, { notices: undefined, omitted: [] }, name);
  }
});

t.test("the password is blamed only when it is at fault", async (t) => {
  t.match(await read(cutAt(locked, ">>\nstartxref")), { text: mark(1), notices: [/cut short/] });
  await t.rejects(read(cutAt(locked, ">>\nstartxref"), { password: "wrong" }), { code: "password" });
  await t.rejects(read(cutAt(locked, "/ID", 12)), { code: "format", detail: /cut short/ }, "its key is lost");
  const twoCiphers = edit(locked, (text) =>
    text.replace(/\/V \d/, "/V 4 /CF << /StdCF << /CFM /V2 >> >> /StmF /StdCF /StrF /Identity"),
  );
  await t.rejects(read(twoCiphers), { code: "security", detail: /encrypted in different ways/ });
});

t.test("no cut gives less text without saying so", async (t) => {
  const isHonest = async (end) => {
    const result = await read(whole.subarray(0, end)).catch((error) => error);
    return result.code === "format" || /cut short|repaired/.test(`${result.notices}`);
  };
  await t.resolves(fc.assert(fc.asyncProperty(fc.nat(whole.length - 2), isHonest), { seed: 1, numRuns: 200 }));
});
