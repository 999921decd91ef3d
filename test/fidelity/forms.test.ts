import { extractPdf, openPdf } from "pdf-pincer";
import t from "tap";
import { showText, unicode } from "../support/pdf-writer.js";
import { fileOf, linesOf, pageOf } from "./page-of.js";

const rect = (row) => `/Rect [200 ${696 - row * 30} 400 ${714 - row * 30}]`;

function form(writer, fields, content = "") {
  const widgets = fields
    .map((entries, row) => writer.add(`<< /Type /Annot /Subtype /Widget ${rect(row)} ${entries} >>`))
    .join(" ");
  const font =
    "/DA (/Helv 12 Tf 0 g) /DR << /Font << /Helv << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >>";
  return { content, entries: `/Annots [${widgets}]`, catalog: `/AcroForm << /Fields [${widgets}] ${font} >>` };
}

t.test("filled fields follow the text, each with its label", async (t) => {
  const lines = await linesOf((writer) => {
    const states = `/AP << /N << /Yes ${writer.stream("")} /Off ${writer.stream("")} >> >>`;
    const fields = [
      `/FT /Tx /T (f1) /V ${unicode("Tromsø\r\nNorway")}`,
      "/FT /Tx /T (f2) /TU (Total due) /V (7351.20)",
      "/FT /Tx /T (empty)",
      `/FT /Btn /T (agree) /V /Yes /AS /Yes ${states}`,
      `/FT /Btn /T (refuse) /V /Off /AS /Off ${states}`,
      "/FT /Ch /Ff 131072 /T (country) /Opt [[(NO) (Norway)] [(SE) (Sweden)]] /V (SE)",
      "/FT /Ch /Ff 2097152 /T (cargo) /Opt [(grain) (salt) (timber)] /V [(grain) (timber)]",
    ];
    return form(writer, fields, showText("Home port:", 120, 700));
  });
  t.same(lines, [
    "Home port:",
    "[Form fields]",
    "Home port (f1): Tromsø Norway",
    "Total due (f2): 7351.20",
    "agree: [x] Yes",
    "country: Sweden (SE)",
    "cargo: grain, timber",
  ]);
});

t.test("an unfilled form adds nothing, and a hidden field is marked", async (t) => {
  t.same(await linesOf((writer) => form(writer, ["/FT /Tx /T (name)"], showText("Name"))), ["Name"]);
  const { text, hidden } = await pageOf((writer) => form(writer, ["/FT /Tx /F 2 /T (secret) /V (unseen)"]));
  t.same(
    hidden.map((range) => text.slice(...range)),
    ["secret: unseen"],
  );
});

t.test("a value with no appearance stream shows in the render", async (t) => {
  const ink = async (value) => {
    const document = await openPdf(fileOf((writer) => form(writer, [`/FT /Tx /F 4 /T (name) ${value}`])));
    return document
      .page(1)
      .render({ forms: true })
      .rgba.filter((sample) => sample < 128).length;
  };
  t.equal(await ink(""), 0);
  t.ok((await ink("/V (Harbour office)")) > 200);
});

t.test("comments follow the text, with the words that they mark", async (t) => {
  const annotations = [
    "/Subtype /Text /Contents (Do not sign) /T (Legal)",
    "/Subtype /FreeText /RC (<body><p>Price is wrong</p></body>)",
    "/Subtype /Highlight /Contents (Check this) /QuadPoints [72 732 96 732 72 716 96 716]",
    "/Subtype /Popup /Contents (Do not sign)",
    "/Subtype /Link /Contents (A link)",
  ].map((entries) => `<< /Type /Annot ${rect(0)} ${entries} >>`);
  t.same(await linesOf(() => ({ content: showText("Fees are due"), entries: `/Annots [${annotations.join("")}]` })), [
    "Fees are due",
    "[Annotations]",
    "Note by Legal: Do not sign",
    "Text box: Price is wrong",
    'Highlight on "Fees": Check this',
  ]);
});

t.test("a dynamic XFA form is named for what it is, with its data", async (t) => {
  const data = "<xfa:data><form1><ship><name>Skarv &amp; S\xc3\xb8nn</name><flag/></ship></form1></xfa:data>";
  const result = await extractPdf(
    fileOf((writer) => ({
      content: showText("Please wait..."),
      catalog: `/NeedsRendering true /AcroForm << /Fields [] /XFA [(template) ${writer.stream("<template/>")} (datasets) ${writer.stream(`<xfa:datasets><list>x</list>${data}</xfa:datasets>`)}] >>`,
    })),
  );
  t.equal(result.text, "Please wait...\r\n[XFA form data]\r\nship.name: Skarv & Sønn");
  t.match(result.notices, [/dynamic XFA form/]);
});

t.test("a portfolio is named for what it is, with its attachments", async (t) => {
  const attached = (collection) => (writer) => ({
    content: showText("Open this in a viewer"),
    catalog: `${collection} /Names << /EmbeddedFiles << /Names [(a) << /Type /Filespec /F (ledger.pdf) /EF << /F ${writer.stream("x")} >> >>] >> >>`,
  });
  t.match((await extractPdf(fileOf(attached("/Collection << >>")))).notices, [/portfolio.*"ledger\.pdf"/]);
  t.match((await extractPdf(fileOf(attached("")))).notices, [/^The PDF has attached files.*"ledger\.pdf"/]);
});
