import { extractPdf, openPdf } from "pdf-pincer";
import t from "tap";
import { fileOf, linesOf } from "../fidelity/page-of.js";
import { showText } from "../support/pdf-writer.js";

const font = "<< /Font << /H << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >>";
const showing = (writer, text) =>
  `/AP << /N ${writer.stream(`BT /H 11 Tf 2 5 Td (${text}) Tj ET`, `/Subtype /Form /BBox [0 0 200 18] /Resources ${font}`)} >>`;

function form(writer, fields, more = "") {
  const widgets = fields
    .map(
      (entries, row) =>
        `<< /Type /Annot /Subtype /Widget /F 4 /Rect [200 ${696 - row * 30} 400 ${714 - row * 30}] ${entries} >>`,
    )
    .map((widget) => writer.add(widget))
    .join(" ");
  return {
    entries: `/Annots [${widgets}]`,
    catalog: `/AcroForm << /Fields [${widgets}] /DA (/H 11 Tf) /DR ${font} ${more} >>`,
  };
}

t.test("a field reads as what it shows", async (t) => {
  const lines = await linesOf((writer) =>
    form(writer, [
      `/FT /Tx /T (Amount) ${showing(writer, "1,907.00")}`,
      `/FT /Tx /T (Formatted) /V (1907) ${showing(writer, "$1,907.00")}`,
      `/FT /Tx /T (Stale) /V (250) ${showing(writer, "975")}`,
      `/FT /Sig /T (Clerk) /V << /Type /Sig >> ${showing(writer, "Signed on 4 March")}`,
    ]),
  );
  t.same(lines, [
    "[Form fields]",
    "Amount: 1,907.00",
    "Formatted: 1907",
    "Stale: 975 (stored as 250)",
    "Clerk: [signed] Signed on 4 March",
  ]);
});

t.test("a password is masked in its field, its appearance and a form's data", async (t) => {
  const pin = (writer, value) => `/FT /Tx /Ff 8192 /T (pin) ${value && `/V (${value})`} ${showing(writer, "hunter2")}`;
  const xfa = (writer, template) =>
    `/XFA [(template) ${writer.stream(template)} (datasets) ${writer.stream("<xfa:datasets><xfa:data><f><pin>hunter2</pin><boat>Skarv</boat></f></xfa:data></xfa:datasets>")}]`;
  const template = '<template><field name="code"><ui><passwordEdit/></ui><bind ref="$.f.pin"/></field></template>';
  const forms = {
    value: (writer) => form(writer, [pin(writer, "hunter2")], xfa(writer, "<template/>")),
    appearance: (writer) => form(writer, [pin(writer, "")], xfa(writer, "<template/>")),
    template: (writer) => form(writer, [], xfa(writer, template)),
    inherited(writer) {
      const parent = writer.add("");
      const widget = writer.add(
        `<< /Type /Annot /Subtype /Widget /Parent ${parent} /Rect [200 696 400 714] ${showing(writer, "hunter2")} >>`,
      );
      writer.set(parent, `<< /FT /Tx /Ff 8192 /T (pin) /V (hunter2) /Kids [${widget}] >>`);
      return {
        entries: `/Annots [${widget}]`,
        catalog: `/AcroForm << /Fields [${parent}] ${xfa(writer, "<template/>")} >>`,
      };
    },
  };
  for (const [name, build] of Object.entries(forms)) {
    const result = await extractPdf(fileOf(build), { mode: "text", blocks: true });
    t.notMatch(JSON.stringify(result), "hunter2", name);
    t.match(result.text, /pin: \*{8}.*boat: Skarv/s, name);
  }
});

t.test("and in the page's image", async (t) => {
  const pixels = async (secret, forms) => {
    const build = (writer) => form(writer, [`/FT /Tx /Ff 8192 /T (pin) /V (${secret}) ${showing(writer, secret)}`]);
    const document = await openPdf(fileOf(build));
    const { rgba } = document.page(1).render({ forms });
    document.destroy();
    return Buffer.from(rgba);
  };
  for (const forms of [true, false]) t.ok((await pixels("hunter2", forms)).equals(await pixels("WWWWWWW", forms)));
});

t.test("each of thousands of fields gets its own caption", async (t) => {
  const places = Array.from({ length: 5000 }, (_, index) => [(index % 20) * 300, Math.floor(index / 20) * 20 + 20]);
  const lines = await linesOf((writer) => {
    const widgets = places.map(([x, y], index) =>
      writer.add(
        `<< /Subtype /Widget /FT /Tx /T (f${index}) /V (v) /Rect [${x + 80} ${y - 2} ${x + 150} ${y + 10}] >>`,
      ),
    );
    return {
      size: [6000, 5100],
      content: places.map(([x, y], index) => showText(`Label ${index}`, x + 10, y)).join(""),
      entries: `/Annots [${widgets.join(" ")}]`,
      catalog: `/AcroForm << /Fields [${widgets.join(" ")}] >>`,
    };
  });
  t.same(
    lines.slice(-5000),
    places.map((_, index) => `Label ${index} (f${index}): v`),
  );
});

t.test("comments that repeat one long string are cut short, and say so", async (t) => {
  const document = await openPdf(
    fileOf((writer) => {
      const note = `<< /Subtype /Text /Rect [0 0 9 9] /Contents ${writer.add(`(${"a".repeat(200_000)})`)} >>`;
      return { entries: `/Annots [${note.repeat(1000)}]` };
    }),
  );
  const text = document.page(1).text();
  document.destroy();
  t.ok(text.length < 600_000);
  t.match(text, /a…\r\nNot read: the rest of this page's form fields and comments$/);
});
